#include "decant/stress.hpp"

#include <gmock/gmock.h>

#include <array>
#include <deque>
#include <numeric>
#include <set>
#include <sstream>
#include <thread>
#include <unordered_set>

#include "decant/judge.hpp"

namespace decant {
namespace {

using Solution = std::function<std::string(std::istream&)>;
using testing::HasSubstr;

// No test may depend on how fast the machine is.
StressOptions patient(std::uint64_t runs, std::uint64_t seed = 1) {
  return {.seed = seed, .runs = runs, .time = std::chrono::hours(1)};
}

Program program_of(const Solution& solution) {
  return [solution](const std::string& input, std::chrono::duration<double>) {
    std::istringstream stream(input);
    return ProgramRun{.output = solution(stream)};
  };
}

Value take(std::istream& input) {
  Value value = 0;
  input >> value;
  return value;
}

StressFailure caught(std::string_view problem, const Solution& solution) {
  StressFailure failure = stress(problem, program_of(solution), patient(300)).failure.value();
  std::istringstream input(failure.input);
  EXPECT_EQ(failure.kind, StressFailure::Kind::wrong_answer);
  EXPECT_EQ(failure.got, solution(input));
  EXPECT_EQ(failure.expected, judge_answer(problem, {"input", failure.input}).output);
  return failure;
}

void expect_pass(std::string_view problem, const Solution& solution) {
  const StressReport report = stress(problem, program_of(solution), patient(100));
  EXPECT_FALSE(report.failure) << problem << ": " << report.failure.value().input;
  EXPECT_EQ(report.samples + report.corners + report.random, 100);
  EXPECT_GT(report.samples * report.corners * report.random, 0);
}

Solution leetcode(bool checks_fit, bool by_gcd) {
  return [=](std::istream& input) {
    const Value x = take(input);
    const Value y = take(input);
    const Value target = take(input);
    const Value gcd = std::gcd(x, y);
    const bool divides = by_gcd ? gcd > 0 && target % gcd == 0 : gcd % 2 == 1 || target % 2 == 0;
    return target == 0 || (divides && (!checks_fit || target <= x + y)) ? "true\n" : "false\n";
  };
}

Value pours_one_way(Value from, Value to, Value target) {
  Value moves = 1;
  for (Value source = from, sink = 0; source != target && sink != target; ++moves) {
    const Value water = std::min(source, to - sink);
    if (source == 0) {
      source = from;
    } else if (sink == to) {
      sink = 0;
    }
    source -= water;
    sink += water;
  }
  return moves;
}

Solution pour1(bool both_ways) {
  return [=](std::istream& input) {
    std::string output;
    for (Value left = take(input); left > 0; --left) {
      const Value a = take(input);
      const Value b = take(input);
      const Value c = take(input);
      Value moves = -1;
      if (c <= std::max(a, b) && c % std::gcd(a, b) == 0) {
        moves = pours_one_way(a, b, c);
        if (both_ways) moves = std::min(moves, pours_one_way(b, a, c));
      }
      output += std::to_string(moves) + "\n";
    }
    return output;
  };
}

Solution search_with_key(bool joined_digits) {
  return [=](std::istream& input) -> std::string {
    const Value a = take(input);
    const Value b = take(input);
    const Value c = take(input);
    const Value d = take(input);
    std::unordered_set<Value> seen;
    std::deque<std::array<Value, 3>> queue;
    const auto visit = [&](Value x, Value y, Value moves) {
      const Value key =
          joined_digits ? std::stoll("1" + std::to_string(x) + std::to_string(y)) : x * (b + 1) + y;
      if (seen.insert(key).second) queue.push_back({x, y, moves});
    };
    for (visit(0, 0, 0); !queue.empty(); queue.pop_front()) {
      const auto [x, y, moves] = queue.front();
      if (x == c && y == d) return std::to_string(moves) + "\n";
      const Value right = std::min(x, b - y);
      const Value left = std::min(y, a - x);
      visit(a, y, moves + 1);
      visit(x, b, moves + 1);
      visit(0, y, moves + 1);
      visit(x, 0, moves + 1);
      visit(x - right, y + right, moves + 1);
      visit(x + left, y - left, moves + 1);
    }
    return "-1\n";
  };
}

Solution stones(bool by_sum_alone) {
  return [=](std::istream& input) {
    const Value a = take(input);
    const Value b = take(input);
    const Value c = take(input);
    Value rest = (a + b + c) / std::gcd(a, std::gcd(b, c));
    while (rest % 2 == 0) rest /= 2;
    return (by_sum_alone ? (a + b + c) % 3 == 0 : rest == 3) ? "1\n" : "0\n";
  };
}

Value largest_number(const std::string& text) {
  std::istringstream input(text);
  Value largest = 0;
  while (input) largest = std::max(largest, take(input));
  return largest;
}

TEST(Mistakes, NoCheckThatTheTargetFits) {
  EXPECT_EQ(caught("leetcode-365", leetcode(false, true)).input, "1 1 3\n");
  expect_pass("leetcode-365", leetcode(true, true));
}

TEST(Mistakes, ParityInPlaceOfGcd) {
  EXPECT_LE(largest_number(caught("leetcode-365", leetcode(true, false)).input), 3);
}

TEST(Mistakes, PouringInOneDirectionOnly) {
  const std::string input = caught("spoj-pour1", pour1(false)).input;
  EXPECT_THAT(input, testing::MatchesRegex("1\n[1-3]\n[1-3]\n[1-3]\n"));
  expect_pass("spoj-pour1", pour1(true));
}

TEST(Mistakes, AVisitedKeyOfJoinedDigits) {
  EXPECT_LE(largest_number(caught("boj-14867", search_with_key(true)).input), 12);
  expect_pass("boj-14867", search_with_key(false));
}

TEST(Mistakes, TheSumDividesByThree) {
  EXPECT_LE(largest_number(caught("boj-12886", stones(true)).input), 7);
  expect_pass("boj-12886", stones(false));
}

TEST(Stress, AnyRightPlanPasses) {
  expect_pass("uva-571", [](std::istream& input) {
    std::string output;
    for (Value a = 0, b = 0, n = 0; input >> a >> b >> n; output += "success\n") {
      for (Value held = 0; held != n;) {
        output += "fill A\npour A B\n";
        held += a;
        if (held <= b) continue;
        output += "empty B\npour A B\n";
        held -= b;
      }
    }
    return output;
  });
}

TEST(Stress, ASpellingThatTheJudgeMayRefuseFails) {
  const StressFailure failure = caught("poj-3414", [](std::istream& input) {
    const std::string text(std::istreambuf_iterator<char>(input), {});
    std::string output = judge_answer("poj-3414", {"input", text}).output;
    std::replace(output.begin(), output.end(), 'F', 'f');
    return output;
  });
  EXPECT_EQ(failure.input, "1 1 1\n");
  EXPECT_THAT(failure.reason, HasSubstr("'FILL("));
}

// Right, but for inputs that hold a number of 150 or more.
StressFailure failure_on_large(const ProgramRun& bad) {
  const Program program = [&](const std::string& input, std::chrono::duration<double>) {
    if (largest_number(input) >= 150) return bad;
    return ProgramRun{.output = judge_answer("uva-10603", {"input", input}).output};
  };
  return stress("uva-10603", program, patient(100)).failure.value();
}

TEST(Stress, EachKindOfFailureIsToldApartAndShrunk) {
  const StressFailure crash =
      failure_on_large({ProgramRun::Ending::crash, "", "\x1b[31m", "exited with code 1"});
  EXPECT_EQ(crash.kind, StressFailure::Kind::crash);
  EXPECT_EQ(crash.input, "1\n1 1 150 1\n");
  EXPECT_EQ(crash.reason, "the program exited with code 1");
  EXPECT_EQ(crash.errors, "\\x1B[31m");
  EXPECT_EQ(failure_on_large({ProgramRun::Ending::timeout}).kind, StressFailure::Kind::timeout);
  const StressFailure flood =
      failure_on_large({ProgramRun::Ending::flood, std::string(200'000, 'y')});
  EXPECT_EQ(flood.kind, StressFailure::Kind::wrong_answer);
  EXPECT_THAT(flood.got, testing::EndsWith("100000 more bytes\n"));
  EXPECT_THAT(failure_on_large({.output = "0 \xff"}).reason, HasSubstr("not UTF-8"));
}

TEST(Stress, EndsWhenTimeIsUpOrItIsInterrupted) {
  const StressReport late =
      stress("boj-12886", program_of(stones(false)), {.time = std::chrono::seconds(0)});
  EXPECT_EQ(late.samples + late.corners + late.random, 1);

  bool pressed = false;
  const Program killed = [&](const std::string&, std::chrono::duration<double>) {
    pressed = true;
    return ProgramRun{ProgramRun::Ending::crash};
  };
  EXPECT_FALSE(stress("boj-12886", killed, {.interrupted = [&] { return pressed; }}).failure);
}

TEST(Stress, AFailureSaysWhetherItWasShrunkToTheEnd) {
  const Program wrong = program_of([](std::istream&) { return "7\n"; });
  const StressReport late = stress("boj-12886", wrong, {.time = std::chrono::seconds(0)});
  EXPECT_EQ(late.failure.value().input, "10 15 35\n");
  EXPECT_EQ(late.limit, Limit::time);
  const StressReport whole = stress("boj-12886", wrong, patient(1));
  EXPECT_EQ(whole.failure.value().input, "1 1 1\n");
  EXPECT_EQ(whole.limit, std::nullopt);
}

TEST(Stress, InputsThatTakeTooLongToAnswerAreNoPass) {
  const Rules file{{"file",
                    "input n: 1..1\nvar x: 0..10**15 = 0\nmove up { require x < 10**15; x += n }\n"
                    "print answer.states"}};
  const StressReport report =
      stress(file, program_of(stones(false)), {.time = std::chrono::seconds(5)});
  EXPECT_EQ(report.samples + report.corners + report.random, 0);
  EXPECT_EQ(report.limit, Limit::time);
}

TEST(Stress, APlanThatMeetsAFaultOfTheRulesIsWrong) {
  const Rules file{{"file",
                    "input n: 3..3\nvar x: 0..5 = 0\nmove a { x += 1 }\nmove b { x += 2 }\n"
                    "goal x == n\nprint join(answer.plan)"}};
  const Program program = program_of([](std::istream&) { return "bbb\n"; });
  EXPECT_THAT(stress(file, program, patient(1)).failure.value().reason,
              HasSubstr("it sets x to 6"));
}

TEST(Stress, ASlowProgramStillGetsTheLargestCorner) {
  std::vector<std::string> inputs;
  const Program slow = [&](const std::string& input, std::chrono::duration<double> timeout) {
    ProgramRun run = program_of(pour1(true))(input, timeout);
    if (inputs.empty()) {
      const auto due = std::chrono::steady_clock::now() + std::chrono::milliseconds(2500);
      std::this_thread::sleep_until(due);
      run.suspended = std::chrono::steady_clock::now() - due;
    }
    inputs.push_back(input);
    return run;
  };
  EXPECT_FALSE(stress("spoj-pour1", slow, {.runs = 2, .timeout = std::chrono::seconds(0)}).failure);
  EXPECT_THAT(inputs.at(1), testing::StartsWith("100\n"));
}

// Marks a cell as seen however many walls were broken on the way to it.
std::string seen_by_cell(std::istream& input) {
  const Value n = take(input);
  const Value m = take(input);
  const Value k = take(input);
  std::vector<std::string> g(n);
  for (std::string& row : g) input >> row;
  for (std::deque<std::array<Value, 4>> queue = {{0, 0, 0, 1}}; !queue.empty(); queue.pop_front()) {
    const auto [r, c, broken, cells] = queue.front();
    if (r == n - 1 && c == m - 1) return std::to_string(cells) + "\n";
    for (const auto& [y, x] : {std::pair(r, c + 1), {r + 1, c}, {r, c - 1}, {r - 1, c}}) {
      if (y < 0 || y >= n || x < 0 || x >= m || g[y][x] == 'x' || broken + g[y][x] - '0' > k)
        continue;
      queue.push_back({y, x, broken + std::exchange(g[y][x], 'x') - '0', cells + 1});
    }
  }
  return "-1\n";
}

TEST(Mistakes, AMazeThatForgetsBrokenWallsGivesASmallGrid) {
  for (std::uint64_t seed = 1; seed <= 20; ++seed) {
    const StressReport report = stress("boj-14442", program_of(seen_by_cell), patient(300, seed));
    std::istringstream input(report.failure.value().input);
    EXPECT_LE(take(input) * take(input), 20) << input.str();
  }
}

TEST(Stress, TheLargestInputsComeLastAndAreShrunk) {
  const Rules file{{"file", "input n: 1..1000\ninput a[i in 0..<n]: 0..9\nprint n"}};
  const Program program = program_of(
      [](std::istream& input) { return std::to_string(std::min<Value>(take(input), 800)); });
  const StressReport report = stress(file, program, patient(200));
  EXPECT_GT(report.random, 150);
  EXPECT_THAT(report.failure.value().input, testing::MatchesRegex("801\n[0 ]*\n"));
}

TEST(Stress, TakesTheUsersGenerator) {
  StressOptions options = patient(50, 7);
  options.inputs = [](std::uint64_t seed) { return std::to_string(seed) + " 0"; };
  const Program program =
      program_of([](std::istream& input) { return std::to_string(take(input) % 10); });
  const StressReport report = stress("boj-1697", program, options);
  EXPECT_EQ(report.samples + report.corners + report.random, 4);
  EXPECT_TRUE(report.failure);
  options.inputs = [](std::uint64_t) { return "1 2 3"; };
  EXPECT_THROW(static_cast<void>(stress("boj-1697", program, options)), InputError);
}

TEST(Stress, SaysWhatIsWrongWithAProblemFile) {
  const auto expect_error = [](const std::string& file, const char* cause) {
    const Program right =
        program_of([](std::istream& input) { return std::to_string(take(input) * 0 + 1); });
    EXPECT_THAT(
        [&] {
          return stress(Rules{{"file", file}}, right, patient(50));
        },
        testing::ThrowsMessage<InputError>(HasSubstr(cause)));
  };
  expect_error("input a: 0..9\nvalid a * a == 5\nprint 1", "file:2:1: no input could be made");
  expect_error("input a: 0..9\nprint a // a", "the input that was made is '0");
}

TEST(Inputs, FollowTheSeedAndAreOftenSolvable) {
  const auto inputs_for = [](std::uint64_t seed) {
    std::vector<std::string> inputs;
    const Program recorder = [&](const std::string& input, std::chrono::duration<double> timeout) {
      inputs.push_back(input);
      return program_of(stones(false))(input, timeout);
    };
    EXPECT_FALSE(stress("boj-12886", recorder, patient(400, seed)).failure);
    return inputs;
  };
  const std::vector<std::string> inputs = inputs_for(1);
  EXPECT_EQ(inputs, inputs_for(1));
  EXPECT_NE(inputs, inputs_for(2));
  EXPECT_EQ(std::set<std::string>(inputs.begin(), inputs.end()).size(), 400);
  const auto solvable = [](const std::string& input) {
    return judge_answer("boj-12886", {"input", input}).output == "1\n";
  };
  EXPECT_GT(std::count_if(inputs.begin(), inputs.end(), solvable), 100);
}

}  // namespace
}  // namespace decant
