#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include "decant/inputs.hpp"

namespace decant {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;

Problem echo_of(const std::string& limits) {
  return Rules{{"file", "input s[i in 0..29]: " + limits + "\nprint s"}};
}

TEST(InputCharacters, NoneThatIsMadeIsWhiteSpace) {
  for (const char* limits : {R"(" \t.#")", "' '..'#'"}) {
    const std::string input = InputMaker(echo_of(limits), 1).random(9).value();
    EXPECT_EQ(judge_answer(echo_of(limits), {"input", input}).output, input);
  }
}

TEST(InputCharacters, AnErrorSaysThatWhiteSpaceIsNotRead) {
  for (const char* limits : {R"(" #")", R"(" ")"}) {
    const auto read = [&] { static_cast<void>(judge_answer(echo_of(limits), {"input", "# #"})); };
    EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("white space is never read")));
  }
}

}  // namespace
}  // namespace decant
