#include "search/series.hpp"

#include "search/questions.hpp"
#include "search/search.hpp"
#include "search/trial.hpp"

namespace decant {

struct SearchSeries::Shared {
  Shared(Model given_model, Options given_options)
      : model(std::move(given_model)),
        options(std::move(given_options)),
        watch(options),
        space(plain_space(model, options.tuning, watch)) {}

  Model model;
  Options options;
  Watch watch;
  Space space;
};

SearchSeries::SearchSeries(Model model, Options options)
    : shared_(std::make_unique<Shared>(std::move(model), std::move(options))) {}

SearchSeries::~SearchSeries() = default;

Answer SearchSeries::search(const State& start, const Question& question) {
  auto& [model, options, watch, space] = *shared_;
  check_question(model, question.ask);
  for (std::size_t slot = 0; slot < start.size(); ++slot) {
    space.system.starts[slot] = model.slots[slot].start = start[slot];
  }
  watch.restart();
  try {
    // Proofs have to be made anew for each start, so they pay off later than usual.
    Answer answer;
    if (question.ask != Ask::hardest &&
        try_plain(space, question, 8 * options.tuning.trial_work, answer))
      return answer;
  } catch (const Stopped& stopped) {
    return stopped_answer(watch, stopped.limit);
  }
  Options tuned = options;
  tuned.tuning.trial_work = 0;
  return decant::search(model, question, tuned);
}

}  // namespace decant
