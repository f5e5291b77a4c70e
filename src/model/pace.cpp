#include "model/pace.hpp"

#include <utility>

namespace decant {

Pacer::Pacer(std::function<void()> look)
    : look_(std::move(look)), outer_(std::exchange(innermost, this)) {
  steps_since_look = 0;
}

Pacer::~Pacer() { innermost = outer_; }

void Pacer::look() {
  steps_since_look = 0;
  if (innermost != nullptr) innermost->look_();
}

}  // namespace decant
