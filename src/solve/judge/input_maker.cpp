#include <array>
#include <utility>

#include "decant/inputs.hpp"
#include "lang/input/shrink.hpp"
#include "solve/judge/case_solver.hpp"
#include "solve/judge/problem.hpp"
#include "solve/judge/session.hpp"

namespace decant {

class InputMaker::Work {
 public:
  using Pick = lang::Recipe::Pick;

  Work(Problem given, std::uint64_t seed, Options limits)
      : problem(std::move(given)), maker(stages, seed), options_(std::move(limits)) {
    static_cast<void>(within_limits(options_, [&] { maker.practise(); }));
    maker.suits = [this](const lang::Loader& loader, bool first) { return suits(loader, first); };
    if (built_in != nullptr) {
      add_known_corners();
      return;
    }
    corners = {{Pick::least, Pick::least, Pick::least},
               {Pick::least, Pick::greatest, Pick::greatest},
               {Pick::least, Pick::by_turns, Pick::random},
               {Pick::random, Pick::least, Pick::least, 2},
               {Pick::random, Pick::least, Pick::greatest, 2},
               {Pick::random, Pick::greatest, Pick::least, 2},
               {Pick::random, Pick::by_turns, Pick::greatest, 2},
               {Pick::random, Pick::by_turns, Pick::by_turns, 2}};
  }

  std::optional<std::string> make(lang::Recipe recipe, bool telling = false) {
    const lang::Scoped choosy(telling_, telling);
    return text_of(limited([&] { return maker.make(std::move(recipe)); }));
  }

  std::optional<lang::Draft> limited(const lang::ShrinkTest::Making& make) {
    std::optional<lang::Draft> draft;
    static_cast<void>(within_limits(options_, [&] {
      const lang::Scoped while_the_limits_last(solver_, nullptr);
      draft = make();
    }));
    return draft;
  }

  static std::optional<std::string> text_of(std::optional<lang::Draft> draft) {
    return draft ? std::optional(std::move(draft->text)) : std::nullopt;
  }

  [[nodiscard]] lang::Draft read(const std::string& input) const {
    return read_draft(stages, {"input", input}, built_in != nullptr ? built_in->usage : "");
  }

  Problem problem;
  const lang::Stages& stages = problem.parts().stages;
  const judge::BuiltIn* built_in = problem.parts().built_in;
  lang::Maker maker;
  Random& random = maker.drawer.random;
  std::vector<lang::Recipe> corners;
  std::size_t largest_made = 0;
  std::optional<bool> solvable;  // while it has a value, that of the last case made

 private:
  void add_known_corners() {
    const bool counted = stages.repeat != nullptr && stages.repeat->value;
    std::vector<Value> together;
    Value cases = 0;
    for (std::vector<Value> query : judge::corner_queries(*built_in)) {
      together.insert(together.begin(), query.begin(), query.end());
      ++cases;
      if (counted) query.insert(query.begin(), 1);
      corners.push_back({.given = std::move(query)});
    }
    if (counted) together.insert(together.begin(), cases);
    // Catches what one query leaves behind for the next.
    if (stages.repeat != nullptr) corners.push_back({.given = std::move(together)});
    corners.push_back({.sizes = Pick::greatest, .reach = Range{}.hi});
  }

  bool suits(const lang::Loader& loader, bool first) {
    if (first) solver_.reset();
    judge::gather_query(stages, loader, query_);
    if (built_in != nullptr && built_in->is_searchable != nullptr &&
        !built_in->is_searchable(query_))
      return false;
    if (solvable) {
      solvable = is_solvable(loader);
      return true;
    }
    const bool promised = built_in == nullptr && stages.takes_goal_as_reached();
    // In some problems nearly every random case is impossible, which tests little.
    constexpr int most_refusals = 30;
    if (refusals_ == 0 && random.one_in(2) && !promised) return true;
    const bool choosy = promised || (telling_ && refusals_ < most_refusals);
    refusals_ = choosy && !is_solvable(loader) ? refusals_ + 1 : 0;
    return refusals_ == 0;
  }

  bool is_solvable(const lang::Loader& loader) {
    try {
      if (built_in == nullptr) return !stages.has_goal || search(loader);
      if (built_in->refusal.empty()) return true;
      judge::Session session(options_);
      built_in->answer(query_, session);
      return session.take_output() != std::string(built_in->refusal) + '\n';
    } catch (const judge::Unanswered& unanswered) {
      throw Stopped{unanswered.answer.limit.value_or(Limit::time)};
    } catch (const InputError&) {
      solver_.reset();
      return true;  // whoever answers the input will meet it
    }
  }

  bool search(const lang::Loader& loader) {
    if (!solver_ || !stages.shape.empty()) {
      solver_ = std::make_unique<judge::CaseSolver>(stages, loader);
      rules_.model.reset();
    }
    return stages.script.reporting([&] {
      solver_->begin(stages.case_in(loader, 1), rules_);
      return solver_->is_possible();
    });
  }

  Options options_;
  bool telling_ = false;
  int refusals_ = 0;
  std::vector<Value> query_;
  judge::SharedRules rules_;
  std::unique_ptr<judge::CaseSolver> solver_;
};

InputMaker::InputMaker(Problem problem, std::uint64_t seed, const Options& options)
    : work_(std::make_unique<Work>(std::move(problem), seed, options)) {}

InputMaker::~InputMaker() = default;

std::vector<std::string> InputMaker::samples() const {
  std::vector<std::string> inputs;
  if (work_->built_in == nullptr) return inputs;
  for (const judge::Sample& sample : work_->built_in->samples) inputs.emplace_back(sample.input);
  return inputs;
}

std::size_t InputMaker::corners() const { return work_->corners.size(); }

std::optional<std::string> InputMaker::corner(std::size_t number) {
  return work_->make(work_->corners.at(number));
}

std::optional<std::string> InputMaker::random(Value size) {
  constexpr Value least_reach = 3;
  Random& random = work_->random;
  const bool modest = work_->built_in == nullptr && random.one_in(2);
  const Range reaches{least_reach,
                      std::max(least_reach, modest ? size : work_->maker.drawer.top())};
  const Value reach = std::max(random.any_magnitude(reaches), random.any_magnitude(reaches));
  const lang::Stages& stages = work_->stages;
  if (!stages.has_goal || stages.takes_goal_as_reached() || size > 16 || random.one_in(2)) {
    return work_->make({.size = size, .reach = reach}, true);
  }
  // Programs go wrong where the goal can only just be reached: a small change from where it cannot.
  const lang::Scoped watching(work_->solvable, true);
  std::optional<std::string> input;
  for (int draws = 0; draws < 8 && work_->solvable == true; ++draws)
    input = work_->make({.size = size, .reach = reach, .one_case = true});
  for (int changes = 0; changes < 30 && input && work_->solvable == false; ++changes)
    input = changed(*input).value_or(*input);
  return input;
}

std::optional<std::string> InputMaker::one_case(Value size) {
  const Value reach =
      work_->random.one_in(2)
          ? size
          : std::max(size, work_->random.any_magnitude({0, work_->maker.drawer.top()}));
  return work_->make({.size = size, .reach = reach, .one_case = true});
}

std::optional<std::string> InputMaker::largest() {
  using Pick = Work::Pick;
  constexpr std::array<std::pair<Pick, Pick>, 5> picks{{{Pick::random, Pick::random},
                                                        {Pick::greatest, Pick::least},
                                                        {Pick::by_turns, Pick::random},
                                                        {Pick::greatest, Pick::random},
                                                        {Pick::by_turns, Pick::greatest}}};
  const auto [singles, items] = picks[work_->largest_made++ % picks.size()];
  return work_->make({Pick::greatest, singles, items, Range{}.hi - 1, Range{}.hi});
}

std::optional<std::string> InputMaker::changed(const std::string& input) {
  Random& random = work_->random;
  lang::Draft draft = work_->read(input);
  lang::Part& part =
      draft.cases.empty() ? draft.head : draft.cases[random.below(draft.cases.size())];
  if (part.empty()) return std::nullopt;
  std::vector<Value>& values =
      part[std::max(random.below(part.size()), random.below(part.size()))].values;
  if (values.empty()) return std::nullopt;
  Value reach = 8;
  for (const Value value : values) reach = std::max(reach, std::min(value, Range{}.hi / 2) * 2);
  for (Value left = random.any_magnitude({1, static_cast<Value>(values.size() / 16 + 1)}); left > 0;
       --left) {
    Value& value = values[random.below(values.size())];
    if (random.one_in(2)) {
      value = lang::Entry::undrawn;
    } else if (values.size() > 1 && !random.one_in(4)) {
      std::swap(value, values[random.below(values.size())]);
    } else {
      value = std::clamp(value, Range{}.lo + 2, Range{}.hi - 1) + (random.one_in(2) ? 1 : -1);
    }
  }
  work_->maker.drawer.follow({.reach = reach, .one_case = true});
  return Work::text_of(work_->limited([&] { return work_->maker.fit(std::move(draft)); }));
}

std::string InputMaker::shrink(const std::string& failing,
                               const std::function<bool(const std::string&)>& fails,
                               const std::function<bool()>& keep_going) {
  const auto bounded = [&](const lang::ShrinkTest::Making& make) { return work_->limited(make); };
  return lang::shrink(work_->stages, work_->maker, work_->read(failing),
                      {fails, keep_going, bounded})
      .text;
}

InputError InputMaker::obstacle() const {
  const lang::Declaration* const line = work_->maker.obstacle();
  if (line == nullptr)
    return InputError(
        "no input could be made that is within the limits and can be answered in time");
  return {work_->stages.script.sources.locate(line->text),
          "no input could be made that meets this line"};
}

}  // namespace decant
