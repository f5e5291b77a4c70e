#include "search/search.hpp"

#include <fmt/format.h>

#include <new>

#include "proof/analysis.hpp"
#include "proof/invariants.hpp"
#include "search/breadth_first.hpp"
#include "search/explain.hpp"
#include "search/starts.hpp"
#include "store/machine.hpp"

namespace decant {
namespace {

bool explores(const Model& model, Ask ask) {
  return ask == Ask::explore || (ask == Ask::plan && !model.goal);
}

bool seeks_goal(const Model& model, Ask ask) {
  return !explores(model, ask) && ask != Ask::values && ask != Ask::hardest;
}

void check_question(const Model& model, Ask ask) {
  if (model.slots.empty()) throw InputError("a model needs at least one variable");
  if (std::uint64_t{model.moves.size()} * model.slots.size() > 10'000'000) {
    throw InputError(fmt::format(
        "{} moves over {} slots are too many to search: their product may be 10000000 at most",
        model.moves.size(), model.slots.size()));
  }
  if (ask == Ask::values && !model.value)
    throw InputError("there is no expression to list the values of");
  if (!explores(model, ask) && ask != Ask::values && !model.goal) {
    throw InputError("this question needs a goal; give one with --goal");
  }
}

Tally ask_space(Space& space, const Question& question, bool may_prove, Answer& answer) {
  answer = {};
  answer.layout = space.model.layout;
  if (explores(space.model, question.ask)) return answer_explore(space, question, answer);
  if (question.ask == Ask::values) return answer_values(space, question, answer);
  if (question.ask == Ask::hardest) return answer_hardest(space, question, answer);
  return answer_goal(space, question, may_prove, answer);
}

// What a symmetry has to keep for this question, or nothing if none may be used.
std::optional<Respect> respect_for(const Model& model, const System& system,
                                   const Question& question) {
  const Ask ask = question.ask;
  // Whether states lie beyond a depth can differ between a start and its images.
  const bool start = ask == Ask::hardest || question.depth.has_value();
  if (explores(model, ask)) return Respect{{}, true, true};
  if (ask == Ask::values)
    return Respect{{system.where.node, system.where.fails, system.value}, start};
  // Listing plans from several starts needs every one of them, and not one of each class.
  if (ask == Ask::plans && !system.has_one_start()) return std::nullopt;
  return Respect{
      {system.goal.node, system.goal.fails}, start, ask == Ask::count && !system.has_one_start()};
}

// No proofs, one thread and a key of bit fields: a small puzzle is over before proofs would be.
Space plain_space(const Model& model, System system, Symmetry declared, Tuning tuning,
                  Watch& watch) {
  const bool small = model.moves.size() * model.slots.size() < 4096;
  if (small && tuning.expansion == Tuning::Expansion::automatic)
    tuning.expansion = Tuning::Expansion::by_move;
  Encoding encoding(given_facts(system, std::move(declared)), Aim::plain);
  return {model, std::move(system), std::move(encoding), tuning, 1, watch};
}

// False if the search is too large for a plain one.
bool try_plain(Space& space, const Question& question, std::uint64_t work, Answer& answer) {
  try {
    space.watch.allow(work);
    ask_space(space, question, false, answer);
    space.watch.allow();
    return true;
  } catch (const TrialOver&) {
    return false;
  } catch (const Stopped& stopped) {
    if (stopped.limit != Limit::memory) throw;
    return false;
  }
}

Answer stopped_answer(const Watch& watch, Limit limit) {
  Answer answer;
  answer.result = Result::unknown;
  answer.limit = limit;
  answer.depth = watch.progress.depth;
  return answer;
}

class Search {
 public:
  Search(const Model& model, const Question& question, const Options& options, Watch& watch)
      : model_(model), question_(question), options_(options), watch_(watch) {}

  Answer run() {
    check_question(model_, question_.ask);
    try {
      const Pacer pacer = watch_.pacer();
      Pacer::count(model_.graph.size());
      System system(model_);
      const Symmetry declared = declared_symmetry(system, model_);
      if (run_trial(system, declared)) return std::move(answer_);
      try {
        run_tuned(system, declared, respect_for(model_, system, question_));
      } catch (const FaultInClass&) {
        run_tuned(system, declared, std::nullopt);
      }
    } catch (const Stopped& stopped) {
      stop(stopped.limit);
    } catch (const std::bad_alloc&) {
      stop(Limit::memory);
    }
    answer_.explanation = std::move(explanation_);
    return std::move(answer_);
  }

 private:
  // False if the search is too large for a plain one, and then the system is handed back.
  bool run_trial(System& system, const Symmetry& declared) {
    if (options_.explain || options_.tuning.trial_work == 0) return false;
    Space plain = plain_space(model_, std::move(system), declared, options_.tuning, watch_);
    // Starting again costs more the larger the rules are.
    const std::uint64_t work = options_.tuning.trial_work * (1 + plain.system.graph.size() / 500);
    if (!try_plain(plain, question_, work, answer_)) {
      system = std::move(plain.system);
      return false;
    }
    if (answer_.result == Result::impossible && may_use_sums(plain)) {
      use_sums(plain.system, find_sums(plain.system, declared));
    }
    return true;
  }

  void run_tuned(System& plain, const Symmetry& declared, const std::optional<Respect>& respect) {
    watch_.allow();
    watch_.spend(1);
    const Facts given = given_facts(plain, declared);
    auto [facts, system] = options_.reduce ? analyse(model_, plain, declared, respect)
                                           : Analysis{given, System(model_, given)};
    const Aim best =
        question_.ask == Ask::hardest || options_.tuning.dense_keys ? Aim::dense : Aim::fast;
    Space space(model_, std::move(system), {std::move(facts), options_.reduce ? best : Aim::plain},
                options_.tuning, threads(), watch_);
    if (options_.explain) explanation_ = explain_encoding(space);

    // Searching in spite of an obstacle would be needed only to find a fault or a clip.
    const System& rules = space.system;
    const bool harmless = !rules.may_fail() && !rules.may_clip() && !question_.depth &&
                          rules.goal.fails == false_node && rules.start.fails == false_node;
    const std::vector<ConservedSum>& sums = space.encoding.facts().sums;
    answer_ = {};
    answer_.layout = model_.layout;
    if (harmless && may_use_sums(space) && use_sums(plain, sums)) return;
    const Tally tally = ask_space(space, question_, options_.reduce, answer_);
    if (!harmless && answer_.result == Result::impossible && may_use_sums(space))
      use_sums(plain, sums);
    if (!options_.explain) return;
    for (std::string& line : explain_search(space, tally)) explanation_.push_back(std::move(line));
  }

  // Each has a stack and workspaces, which should not crowd out the states.
  [[nodiscard]] unsigned threads() {
    constexpr unsigned most = 256;
    constexpr std::uint64_t room_for_each = 3 << 20;
    unsigned count = std::min(options_.threads == 0 ? usable_cores() : options_.threads, most);
    while (count > 1 && !watch_.budget.affords(count * room_for_each)) count /= 2;
    return count;
  }

  // Having no start is the better reason. Many starts are looked through only if a search has.
  [[nodiscard]] bool may_use_sums(Space& space) const {
    if (!options_.reduce || !seeks_goal(model_, question_.ask) ||
        space.system.start.node == false_node)
      return false;
    const bool quick = space.system.has_one_start() || answer_.result == Result::impossible;
    return !quick || !start_keys(space, 1).empty();
  }

  bool use_sums(System& system, const std::vector<ConservedSum>& sums) {
    const std::optional<std::string> reason = sum_obstacle(system, model_.layout, sums);
    if (!reason) return false;
    answer_.result = Result::impossible;
    answer_.reason = *reason;
    return true;
  }

  void stop(Limit limit) {
    answer_ = stopped_answer(watch_, limit);
    answer_.layout = model_.layout;
    if (options_.explain) explanation_.push_back(explain_effort(watch_, watch_.progress.states));
  }

  const Model& model_;
  const Question& question_;
  const Options& options_;
  Watch& watch_;
  Answer answer_;
  std::vector<std::string> explanation_;
};

}  // namespace

Answer search(const Model& model, const Question& question, const Options& options) {
  Watch watch(options);
  return Search(model, question, options, watch).run();
}

Answer search(const std::function<Model()>& build, const Question& question,
              const Options& options) {
  Watch watch(options);
  try {
    const Pacer pacer = watch.pacer();
    const Model model = build();
    return Search(model, question, options, watch).run();
  } catch (const Stopped& stopped) {
    return stopped_answer(watch, stopped.limit);
  } catch (const std::bad_alloc&) {
    return stopped_answer(watch, Limit::memory);
  }
}

std::vector<State> reachable_states(const Model& model, std::size_t most) {
  const Options options;
  Watch watch(options);
  System system(model);
  const Symmetry declared = declared_symmetry(system, model);
  Space space = plain_space(model, std::move(system), declared, options.tuning, watch);
  std::vector<State> states;
  try {
    watch.allow(std::uint64_t{1} << 33);
    BreadthFirst walk(space, start_keys(space, most + 1).keys());
    watch.allow();
    do {
      const auto begin = static_cast<std::ptrdiff_t>(states.size());
      for (std::size_t i = 0; i < walk.level().count && states.size() <= most; ++i) {
        states.push_back(space.state_of(walk.level(), i));
      }
      std::sort(states.begin() + begin, states.end());
    } while (states.size() <= most && walk.advance());
  } catch (const Stopped&) {
    throw std::bad_alloc();
  } catch (const TrialOver&) {
    throw InputError(
        "there are too many combinations of starting values to look through for a picture; give "
        "variables a value with `=`, or bound them in `start`");
  }
  return states;
}

struct SearchSeries::Shared {
  Shared(Model given_model, Options given_options)
      : model(std::move(given_model)),
        options(std::move(given_options)),
        watch(options),
        space(make_space()) {}

  Space make_space() {
    System system(model);
    const Symmetry declared = declared_symmetry(system, model);
    return plain_space(model, std::move(system), declared, options.tuning, watch);
  }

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
