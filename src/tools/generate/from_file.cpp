// Exercises from a file: inputs of a problem file, or starts of a rule file.
#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <set>
#include <utility>

#include "base/context.hpp"
#include "base/random.hpp"
#include "base/text/option.hpp"
#include "base/text/quote.hpp"
#include "decant/inputs.hpp"
#include "decant/series.hpp"
#include "decant/solve.hpp"
#include "model/replay.hpp"
#include "tools/generate/candidates.hpp"

namespace decant {
namespace generator {
namespace {

// No one draw may use up the time.
constexpr std::chrono::duration<double> time_for_one{2};

// Where there is no goal, it is how far the farthest state is.
std::optional<std::uint64_t> moves_in(const Answer& answer) {
  return answer.result != Result::solved ? std::nullopt
         : answer.moves                  ? answer.moves
                                         : answer.depth;
}

class Inputs {
 public:
  using Item = std::string;

  Inputs(const Problem& problem, std::uint64_t seed)
      : problem_(problem), maker_(problem, seed, {.time = time_for_one}) {}

  [[nodiscard]] static bool exhausted() { return false; }
  std::optional<Item> draw(Value size) { return maker_.one_case(size); }
  std::optional<Item> change(const Item& input) { return maker_.changed(input); }

  Answer measure(const Item& input, const Question& question, Options options) {
    options.time = time_for_one;
    return solve(rules_for(input), question, options);
  }

  Exercise pose(const Item& input, const Options& options) {
    JudgeAnswer judged = judge_answer(problem_, {"input", input}, options);
    if (judged.limit) throw Stopped{*judged.limit};
    return {.puzzle = rules_for(input),
            .args = {"judge", std::string(problem_.about().name)},
            .input = input,
            .output = std::move(judged.output)};
  }

  [[nodiscard]] InputError obstacle() const { return maker_.obstacle(); }

 private:
  [[nodiscard]] Rules rules_for(const Item& input) const {
    Rules rules = *problem_.file();
    rules.input = {"input", input};
    return rules;
  }

  const Problem& problem_;
  InputMaker maker_;
};

class Starts {
 public:
  using Item = State;

  Starts(const Rules& rules, std::uint64_t seed, const Options& options)
      : rules_(rules),
        model_(std::make_shared<const Model>(build_model(rules))),
        own_(*model_),
        replay_(*model_),
        series_(model_, options),
        random_(seed) {
    if (!model_->goal) {
      throw InputError(fmt::format(
          "{} has no `goal` and no `input`, so no start is harder than another; add a `goal` line",
          rules.source.name));
    }
    own_.moves.clear();
    left_ = reachable_states(own_, most_listed);
    all_listed_ = left_.size() <= most_listed;
    if (left_.size() == 1) {
      throw InputError(
          fmt::format("{} has one start and no `input`, so there is nothing to choose; leave out "
                      "some variable's starting value",
                      rules.source.name));
    }
    random_.shuffle(left_);
    own_.legal = own_.start = {};
  }

  [[nodiscard]] bool exhausted() const { return all_listed_ && left_.empty(); }

  // Where not all are listed, the list holds only the least, so a long walk leads away from it.
  std::optional<Item> draw(Value size) {
    if (left_.empty()) return std::nullopt;
    if (all_listed_) {
      State start = std::move(left_.back());
      left_.pop_back();
      return start;
    }
    State start = left_[random_.below(left_.size())];
    for (Value left = std::min<Value>(size, 100); left > 0; --left)
      start = change(start).value_or(start);
    return start;
  }

  std::optional<Item> change(State state) {
    const std::size_t slot = random_.below(state.size());
    if (replay_.moves().size() > 0 && random_.one_in(2)) {
      replay_.stand_at(state);
      Outcome outcome;
      for (int tries = 0; tries < 20 && outcome.kind != Outcome::Kind::made; ++tries)
        outcome = replay_.play(random_.below(replay_.moves().size()));
      if (outcome.kind != Outcome::Kind::made) return std::nullopt;
      state = std::move(outcome.state);
    } else if (random_.one_in(2)) {
      std::swap(state[slot], state[random_.below(state.size())]);
    } else {
      state[slot] = random_.uniform(model_->slots[slot].domain.range);
    }
    for (std::size_t i = 0; i < state.size(); ++i) {
      const Slot& own = model_->slots[i];
      if (!own.domain.contains(state[i]) || own.start.value_or(state[i]) != state[i])
        return std::nullopt;
    }
    // Orders that are one state make one puzzle.
    for (const Unordered& group : merged_) {
      State sorted;
      for (const std::size_t member : group.slots) sorted.push_back(state[member]);
      std::ranges::sort(sorted);
      for (std::size_t i = 0; i < sorted.size(); ++i) state[group.slots[i]] = sorted[i];
    }
    return replay_.admits_start(state) ? std::optional(state) : std::nullopt;
  }

  Answer measure(const Item& start, const Question& question, const Options& /*options*/) {
    for (std::size_t slot = 0; slot < start.size(); ++slot) own_.slots[slot].start = start[slot];
    return series_.solve(own_, question);
  }

  Exercise pose(const Item& start, const Options& /*options*/) {
    const std::string state = text::printable(describe(own_.layout, start));
    return {
        .puzzle = rules_,
        .statement = fmt::format("Start from {}, and reach the goal in the fewest moves.", state)};
  }

  [[nodiscard]] static InputError obstacle() { return InputError("there is no legal start"); }

 private:
  static constexpr std::size_t most_listed = 500'000;

  const Rules& rules_;
  std::shared_ptr<const Model> model_;
  Model own_;
  std::vector<Unordered> merged_ = merged_orders(*model_);
  Replay replay_;
  Series series_;
  Random random_;
  std::vector<State> left_;
  bool all_listed_ = false;
};

// Draws at a size that follows the moves wanted, and climbs from the nearest draw by small changes.
template <class Source>
class Climber {
 public:
  Climber(Source& source, const Request& request, Context& context, Worksheet& sheet)
      : source_(source), request_(request), context_(context), sheet_(sheet) {}

  // With a range, each exercise aims at its own part of it, but takes what comes if that is hard.
  bool find_one() {
    constexpr std::uint64_t tries_for_the_aim = 300;
    const std::uint64_t most = request_.most_moves.value_or(request_.moves);
    aim_ = request_.moves +
           (most - request_.moves + 1) * (2 * sheet_.exercises.size() + 1) / (2 * request_.number);
    near_.reset();
    for (std::uint64_t tries = 0;; ++tries) {
      const auto spare =
          std::ranges::min_element(spare_, {}, [&](const auto& one) { return miss(one.second); });
      const bool enough = tries >= tries_for_the_aim || source_.exhausted();
      if (spare != spare_.end() && (enough || spare->second == aim_)) {
        keep(spare->first);
        spare_.erase(spare);
        return true;
      }
      if (source_.exhausted() && unmeasured_) throw Stopped{*unmeasured_};
      if (source_.exhausted()) return false;
      if (const std::optional<Limit> limit = context_.limit()) throw Stopped{*limit};
      if (tries == tries_for_the_aim && seen_.empty()) throw source_.obstacle();
      try_one(!near_ || tries % 3 == 0, most);
    }
  }

 private:
  using Item = typename Source::Item;

  [[nodiscard]] std::uint64_t miss(std::uint64_t moves) const {
    return std::max(moves, aim_) - std::min(moves, aim_);
  }

  void try_one(bool fresh, std::uint64_t most) {
    constexpr int most_stalls = 400;
    constexpr std::size_t most_remembered = 1 << 20;
    const std::optional<Item> item =
        fresh ? source_.draw(size_) : source_.change(near_.value().first);
    if (!fresh && ++stalls_ > most_stalls) near_.reset();
    if (!item) return;
    if (seen_.size() == most_remembered) seen_.clear();
    if (!seen_.insert(boost::hash_value(*item)).second) return resize(fresh, true);
    const Answer answer = source_.measure(*item, {.steps = {1, 0}}, context_.options());
    if (answer.limit) {
      unmeasured_ = answer.limit;
      return resize(fresh, false);
    }
    const std::optional<std::uint64_t> moves = moves_in(answer);
    if (!moves) return;
    // A size far above the moves only makes searches dear.
    resize(fresh && (*moves > aim_ || size_ < 16 * static_cast<Value>(aim_ + 1)), *moves < aim_);
    if (request_.moves <= *moves && *moves <= most && !kept_.contains(*item))
      spare_.emplace_back(*item, *moves);
    if (near_ && miss(*moves) > miss(near_->second)) return;
    if (!near_ || miss(*moves) < miss(near_->second)) stalls_ = 0;
    near_ = {*item, *moves};
  }

  void resize(bool at_all, bool up) {
    if (at_all)
      size_ =
          std::clamp<Value>(up ? size_ + size_ / 16 + 1 : size_ - size_ / 4 - 1, 2, Value{1} << 40);
  }

  void keep(const Item& item) {
    Exercise exercise = source_.pose(item, context_.options());
    exercise.answer = source_.measure(item, {.steps = {1, Steps::all}}, context_.options());
    if (exercise.answer.limit) throw Stopped{*exercise.answer.limit};
    kept_.insert(item);
    sheet_.exercises.push_back(std::move(exercise));
  }

  Source& source_;
  const Request& request_;
  Context& context_;
  Worksheet& sheet_;
  std::uint64_t aim_ = 0;
  Value size_ = 4;
  std::optional<std::pair<Item, std::uint64_t>> near_;  // to the aim, with its moves
  int stalls_ = 0;
  std::vector<std::pair<Item, std::uint64_t>> spare_;  // within the range
  std::set<std::size_t> seen_;                         // hashes
  std::set<Item> kept_;
  std::optional<Limit> unmeasured_;  // what stopped some draw's search
};

template <class Source>
void fill_sheet(Source source, const Request& request, Context& context, Worksheet& sheet) {
  Climber<Source> climber(source, request, context, sheet);
  while (sheet.exercises.size() < request.number && climber.find_one()) {
    if (!context.options().time) context.set_time_limit(patience);
  }
}

}  // namespace
}  // namespace generator

Worksheet generate_from(const Problem& problem, const Request& request, const Options& options) {
  generator::validate_request(request);
  if (problem.file() == nullptr) {
    throw InputError(
        fmt::format("{} is built in, and has no rules to generate from; generate jugs or stones",
                    problem.about().name));
  }
  Worksheet sheet;
  Context context(options);
  if (!options.time) context.set_time_limit(generator::patience);
  const Options inner{.threads = options.threads, .reduce = options.reduce};
  sheet.limit = within_limits(inner, [&] {
    if (problem.about().input.empty()) {
      generator::fill_sheet(generator::Starts(*problem.file(), request.seed, inner), request,
                            context, sheet);
    } else {
      generator::fill_sheet(generator::Inputs(problem, request.seed), request, context, sheet);
    }
  });
  std::ranges::stable_sort(sheet.exercises, {},
                           [](const Exercise& one) { return generator::moves_in(one.answer); });
  if (sheet.exercises.size() == request.number) return sheet;
  sheet.result = sheet.limit ? Result::unknown : Result::impossible;
  const std::string moves = request.most_moves
                                ? fmt::format("{} to {}", request.moves, *request.most_moves)
                                : fmt::to_string(request.moves);
  sheet.reason = fmt::format("{}found {} of {} puzzles that need {} moves",
                             sheet.limit ? "" : "tried every start, and ", sheet.exercises.size(),
                             request.number, moves);
  if (sheet.limit == Limit::time)
    sheet.reason += "; ask for other moves, or allow more with " + text::option("--time");
  return sheet;
}

}  // namespace decant
