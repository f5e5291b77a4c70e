#include "search/watch.hpp"

#include <algorithm>

namespace decant {

void Watch::restart() {
  begun_ = Clock::now();
  next_report_ = 0;
}

void Watch::allow(std::uint64_t work) {
  allowed_ = work;
  spent_ = 0;
  next_look_ = 0;
  progress = {};
}

double Watch::seconds() const {
  return std::chrono::duration<double>(Clock::now() - begun_).count();
}

void Watch::look() {
  constexpr std::uint64_t work_between_looks = 1 << 18;
  constexpr double seconds_between_reports = 0.05;
  if (spent_ > allowed_) throw TrialOver{};
  next_look_ = std::min(spent_ + work_between_looks, allowed_);
  if (!options_->time && !options_->progress) return;
  progress.seconds = seconds();
  if (options_->time && progress.seconds > options_->time->count()) throw Stopped{Limit::time};
  if (!options_->progress || progress.seconds < next_report_ + seconds_between_reports) return;
  next_report_ = progress.seconds;
  progress.bytes = budget.used();
  if (!options_->progress(progress)) throw Stopped{Limit::interrupt};
}

}  // namespace decant
