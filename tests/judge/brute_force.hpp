// The problems solved straight from their statements, with nothing of the library.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace decant::brute {

using Numbers = std::vector<std::int64_t>;

// The one right line for a query. Where any best plan is right, its length or its cost.
// A list of jugs comes jug by jug.
std::string answer(std::string_view problem, const Numbers& query);

// Every right output of exercism-two-bucket.
std::vector<std::string> two_bucket_answers(const Numbers& query);

// Whether the output is a legal plan that reaches the goal, with the right counts at its head.
bool plan_works(std::string_view problem, const Numbers& query, const std::string& output);

}  // namespace decant::brute
