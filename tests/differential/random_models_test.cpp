// The search against its naive twin. DECANT_MODELS sets how many models, and DECANT_SEED the first.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <array>
#include <cstdlib>

#include "engine/search/search.hpp"
#include "support/expectations.hpp"
#include "support/random_board.hpp"
#include "support/random_model.hpp"
#include "support/random_pieces.hpp"
#include "support/reference.hpp"
#include "support/temporary_folder.hpp"
#include "support/thread_ranks.hpp"
#include "support/tuned.hpp"

namespace decant {
namespace {

constexpr std::size_t most_states = 1500;

std::uint64_t setting(const char* name, std::uint64_t otherwise) {
  const char* const text = std::getenv(name);
  return text != nullptr ? std::stoull(text) : otherwise;
}

Question random_question(Dice& dice) {
  Question question;
  question.ask =
      dice.pick<Ask>({Ask::plan, Ask::plan, Ask::plan, Ask::possible, Ask::count, Ask::count,
                      Ask::plans, Ask::explore, Ask::explore, Ask::values, Ask::hardest});
  question.steps.last = dice.pick<std::uint64_t>({Steps::all, Steps::all, 1, 2});
  question.levels = question.ask == Ask::explore && !dice.one_in(4);
  if (question.ask == Ask::plans) question.plans = dice.between(1, 6);
  if (question.ask != Ask::hardest && dice.one_in(6)) question.depth = dice.between(0, 6);
  return question;
}

struct Settings : TunedOptions {
  unsigned ranks = 1;
  bool with_folder = false;
};

void choose_storage(Dice& dice, Settings& options) {
  Tuning& tuning = options.tuning;
  if (dice.one_in(2)) return;
  tuning.trial_work = 0;
  tuning.keeping = static_cast<Tuning::Keeping>(dice.between(0, 2));
  tuning.bucket_bits = dice.pick<std::size_t>({1, 2, 5, 10});
  tuning.stretch = dice.pick<std::size_t>({1, 7, 100, tuning.stretch});
  for (bool* path : {&tuning.spill_all, &tuning.last_levels, &tuning.depth_residues})
    *path = !dice.one_in(4);
  options.with_folder = dice.one_in(6);
  if (options.with_folder && tuning.stretch > 1 && dice.one_in(4)) tuning.save_ms = 0;
  if (dice.one_in(5)) options.ranks = dice.between(2, 3);
  // Planes for billions of keys would take long to clear.
  options.memory = 256 << 20;
}

Settings random_options(Dice& dice) {
  Settings options;
  Tuning& tuning = options.tuning;
  options.threads = dice.one_in(5) ? 3 : 1;
  options.reduce = !dice.one_in(6);
  tuning.trial_work = dice.pick<std::uint64_t>({0, 0, 0, 0, 300, tuning.trial_work});
  tuning.narrow_level = dice.pick<std::size_t>({0, 0, 2, 8, tuning.narrow_level});
  tuning.threaded_level = dice.pick<std::size_t>({1, 1, 8, tuning.threaded_level});
  tuning.batch = dice.pick<std::size_t>({0, 0, 1, 3});
  tuning.sorted_bytes = dice.pick<std::uint64_t>({0, tuning.sorted_bytes});
  tuning.store = static_cast<Tuning::Store>(dice.between(0, 2));
  tuning.expansion = static_cast<Tuning::Expansion>(dice.between(0, 3));
  tuning.dense_keys = dice.one_in(2);
  tuning.runs_before_pieces = dice.pick<std::uint64_t>({0, 0, 3, tuning.runs_before_pieces});
  tuning.spot_check_spacing = dice.pick<std::uint64_t>({1, 2, tuning.spot_check_spacing});
  for (bool* path :
       {&tuning.skip_twin_moves, &tuning.narrow_runs, &tuning.sift_levels, &tuning.tentative_costs})
    *path = !dice.one_in(5);
  tuning.runs_before_pages = dice.pick<std::uint64_t>({0, 0, 3, tuning.runs_before_pages});
  choose_storage(dice, options);
  tuning.image_bits = dice.pick<std::uint64_t>({0, 0, 0, tuning.image_bits});
  for (bool* proof : {&tuning.solve_goal, &tuning.residues, &tuning.markers, &tuning.pointed_rows})
    *proof = !dice.one_in(8);
  tuning.keys_before_estimates = dice.pick<std::uint64_t>({0, 0, 8, tuning.keys_before_estimates});
  tuning.estimate_credit = dice.pick<std::uint64_t>({0, 200'000, 1'000'000'000, 1'000'000'000});
  tuning.first_table_bits = dice.pick<unsigned>({2, 4, 6, 10});
  tuning.depth_first = !dice.one_in(4);
  tuning.keys_before_regions = dice.pick<std::uint64_t>({0, 0, 20, tuning.keys_before_regions});
  tuning.keys_for_each_tabled = dice.pick<std::uint64_t>({0, 1000, tuning.keys_for_each_tabled});
  return options;
}

// Estimates then answer nearly every question. Requires moves that never fail or clip.
void favour_estimates(Dice& dice, Question& question, Settings& options) {
  question = {dice.pick<Ask>({Ask::plan, Ask::plan, Ask::plan, Ask::count})};
  options.reduce = true;
  options.ranks = 1;
  options.with_folder = false;
  Tuning& tuning = options.tuning;
  tuning.trial_work = tuning.keys_before_estimates = tuning.keys_before_risk = 0;
  tuning.estimate_credit = 1'000'000'000;
  tuning.narrow_runs = false;
  tuning.depth_first = true;
}

std::string settings_text(const Question& question, const Settings& options) {
  constexpr std::array asks{"plan",  "possible", "any_plan", "count",
                            "plans", "explore",  "values",   "hardest"};
  const Tuning& tuning = options.tuning;
  return fmt::format(
      "ask {}, plans {}, steps {}, depth {}; threads {}, reduce {}, trial_work {}, narrow_level "
      "{}, "
      "threaded_level {}, batch {}, sorted_bytes {}, store {}, expansion {}, dense_keys {}, "
      "runs_before_pieces {}, keeping {}, stretch {}, ranks {}, folder {}",
      asks.at(static_cast<std::size_t>(question.ask)), question.plans, question.steps.last,
      question.depth ? std::to_string(*question.depth) : "any", options.threads, options.reduce,
      tuning.trial_work, tuning.narrow_level, tuning.threaded_level, tuning.batch,
      tuning.sorted_bytes, static_cast<int>(tuning.store), static_cast<int>(tuning.expansion),
      tuning.dense_keys, tuning.runs_before_pieces, static_cast<int>(tuning.keeping),
      tuning.stretch, options.ranks, options.with_folder);
}

expectations::Summary outcome(const std::function<Answer()>& solve) {
  try {
    return expectations::summary(solve);
  } catch (const std::exception& error) {
    return {{"error", error.what()}};
  }
}

// A second run in the same folder, and every rank, must give the same.
expectations::Summary searched_for(const Model& model, const Question& question, Settings options) {
  const auto once = [&] { return outcome([&] { return search(model, question, options); }); };
  if (options.ranks == 1 && !options.with_folder) return once();
  const TemporaryFolder folder;
  // Ranks refuse a folder for what they do not split.
  const bool may_save = options.ranks == 1 || (question.ask != Ask::hardest && !is_weighted(model));
  if (options.with_folder && may_save) options.work = folder.path;
  std::vector<expectations::Summary> all((options.work ? 2 : 1) * std::size_t{options.ranks});
  for (std::size_t first = 0; first < all.size(); first += options.ranks) {
    if (options.ranks == 1) all[first] = once();
    if (options.ranks > 1)
      on_thread_ranks(options.ranks, [&](unsigned rank) { all[first + rank] = once(); });
    Tuning::Keeping& keeping = options.tuning.keeping;
    keeping = static_cast<Tuning::Keeping>((static_cast<int>(keeping) + 1) % 3);
  }
  for (const expectations::Summary& other : all) EXPECT_EQ(other, all.front());
  return all.back();
}

struct Comparison {
  bool made = false;
  std::string differences;
};

Comparison compare(const RandomModel& rules, const Question& question, const Settings& options) {
  const Model model = rules.load(question.ask == Ask::values);
  // The naive solver takes `unordered` on trust, so it sees only what the search has accepted.
  std::optional<expectations::Summary> searched;
  if (!model.unordered.empty()) {
    searched = searched_for(model, question, options);
    const bool refused = (*searched)["error"].find("could not be proved") != std::string::npos;
    if (refused) return {false, rules.provably_unordered ? (*searched)["error"] : ""};
  }
  // Rolling is a reduction too.
  RandomModel unrolled = rules;
  unrolled.rolled = false;
  const Model plain = rules.rolled ? unrolled.load(question.ask == Ask::values) : model;
  auto wanted = outcome([&] { return reference::search(plain, question, most_states); });
  if (wanted.contains("limit") && wanted["limit"] == "memory") return {};
  auto got = searched ? *searched : searched_for(model, question, options);
  wanted.emplace("error", "");
  if (got["error"] != wanted["error"]) wanted = {{"error", wanted["error"]}};
  Comparison comparison{true, ""};
  for (const auto& [key, value] : wanted) {
    if (got[key] == value) continue;
    comparison.differences +=
        fmt::format("{}: wanted {}\n{}: got    {}\n", key, value, key, got[key]);
  }
  return comparison;
}

// Drops lines for as long as the two still differ.
RandomModel shrunk(RandomModel rules, const Question& question, const Settings& options) {
  for (std::size_t end = rules.text.size(); end > 1;) {
    const std::size_t begin = rules.text.rfind('\n', end - 2) + 1;
    RandomModel smaller = rules;
    smaller.text.erase(begin, end - begin);
    const bool goal = rules.text.compare(begin, 4, "goal") == 0;
    try {
      if (!goal && !compare(smaller, question, options).differences.empty()) rules = smaller;
    } catch (const InputError&) {
      // Another line needs this one.
    }
    end = begin;
  }
  return rules;
}

void compare_all(RandomModel (*write)(Dice&), std::uint64_t models,
                 void (*adjust)(Dice&, Question&, Settings&) = nullptr) {
  const std::uint64_t first = setting("DECANT_SEED", 1);
  const std::uint64_t count = setting("DECANT_MODELS", models);
  std::uint64_t compared = 0;
  int failures = 0;
  for (std::uint64_t seed = first; seed < first + count && failures < 10; ++seed) {
    SCOPED_TRACE(fmt::format("DECANT_SEED={} DECANT_MODELS=1", seed));
    Dice dice(seed);
    const RandomModel rules = write(dice);
    Question question = random_question(dice);
    Settings options = random_options(dice);
    if (adjust != nullptr) adjust(dice, question, options);
    const Comparison comparison = compare(rules, question, options);
    compared += comparison.made ? 1 : 0;
    if (comparison.differences.empty()) continue;
    ++failures;
    const RandomModel small = shrunk(rules, question, options);
    ADD_FAILURE() << small.text << "# --values " << small.value << " --where " << small.where
                  << "\n# " << settings_text(question, options) << "\n"
                  << compare(small, question, options).differences << "before shrinking:\n"
                  << comparison.differences;
  }
  fmt::print("{} of {} models were compared; the rest are too large or not unordered\n", compared,
             count);
  EXPECT_TRUE(failures > 0 || compared >= count * 9 / 10);
}

TEST(RandomModels, SearchAgreesWithTheNaiveSolver) { compare_all(random_model, 3000); }
TEST(RandomBoards, SearchAgreesWithTheNaiveSolver) { compare_all(random_board, 1500); }
TEST(RandomPieces, SearchAgreesWithTheNaiveSolver) {
  compare_all(random_pieces, 800, favour_estimates);
}

TEST(Buckets, ForgetOnlyLevelsThatCannotRecur) {
  Settings options;
  options.tuning.trial_work = 0;
  options.tuning.keeping = Tuning::Keeping::buckets;
  const std::string up = "\nmove up(i in 0..2) { require v[i] < 4; v[i] += 1 }\n";
  for (const std::string& text :
       {"var v[i in 0..2]: 0..4 = i" + up,
        "var v[i in 0..2]: 0..4" + up + "start v == [0, 0, 0] or v == [1, 1, 1]",
        "var v[i in 0..2]: 0..4 = i" + up +
            "move down(i in 0..2) { require v[i] > 0; v[i] -= 1 }"}) {
    const Comparison comparison =
        compare({text}, {.ask = Ask::explore, .depth = 20, .levels = true}, options);
    EXPECT_TRUE(comparison.made && comparison.differences.empty()) << text << "\n"
                                                                   << comparison.differences;
  }
}

TEST(ModelsInCode, MayGiveAnyNumberAsACondition) {
  Model model;
  const Term x = model.add_variable("x", {0, 9}, 2);
  model.moves.push_back({.name = "up", .guard = lt(x, 9), .updates = {{0, x + 1}}});
  model.start = model.legal = {x};
  model.goal = Expression{max(x - 6, 0) * 2 - eq(x, 9) * 5};
  for (const bool explain : {false, true})
    EXPECT_EQ(search(model, {}, Options{.explain = explain}).moves, 5);
}

// Each orbit has from one state to as many as there are symmetries, and is at one distance.
TEST(RandomBoards, OrbitsAreTheSameWithoutReductionsAndFitTheStates) {
  int merged = 0;
  for (std::uint64_t seed = 1; seed <= 200; ++seed) {
    Dice dice(seed);
    const RandomModel rules = random_board(dice);
    SCOPED_TRACE(rules.text);
    const Model model = rules.load(false);
    Question question{.ask = Ask::explore, .levels = true};
    if (outcome([&] { return search(model, question, Options()); }).contains("error")) continue;
    const Answer states = search(model, question, Options());
    question.up_to_symmetry = true;
    const Answer orbits = search(model, question, Options());
    EXPECT_EQ(search(model, question, Options{.reduce = false}).levels, orbits.levels);
    ASSERT_EQ(orbits.levels.size(), states.levels.size());
    EXPECT_EQ(orbits.farthest, states.farthest);
    const std::uint64_t symmetries = std::stoull(orbits.symmetries.value_or(Natural::of(0)).digits);
    for (std::size_t depth = 0; depth < states.levels.size(); ++depth) {
      EXPECT_LE(orbits.levels[depth], states.levels[depth]);
      EXPECT_GE(orbits.levels[depth] * symmetries, states.levels[depth]);
    }
    merged += orbits.levels != states.levels ? 1 : 0;
  }
  EXPECT_GT(merged, 50);
}

}  // namespace
}  // namespace decant
