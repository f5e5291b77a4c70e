#include "solve/shared_limits.hpp"

namespace decant {

SharedLimits::SharedLimits(const Options& options) : outer_(&options), inner_(options) {
  if (!options.progress) return;
  inner_.progress = [this](const Progress& progress) {
    latest_ = progress;
    return report(progress);
  };
}

bool SharedLimits::report(Progress progress) {
  reported_ = elapsed();
  progress.seconds = reported_.count();
  progress.done = done_ + (then_ - done_) * progress.done.value_or(0);
  interrupted_ = !outer_->progress(progress);
  return !interrupted_;
}

std::optional<Limit> SharedLimits::check(double done, double then) {
  constexpr Seconds between_reports{0.05};
  if (interrupted_) return Limit::interrupt;
  done_ = done;
  then_ = then;
  latest_.done.reset();
  const Seconds now = elapsed();
  if (outer_->time) {
    if (now >= *outer_->time) return Limit::time;
    inner_.time = *outer_->time - now;
  }
  if (outer_->progress && now - reported_ >= between_reports && !report(latest_)) {
    return Limit::interrupt;
  }
  return std::nullopt;
}

}  // namespace decant
