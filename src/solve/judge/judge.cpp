#include "decant/judge.hpp"

#include <utility>

#include "base/text/clean.hpp"
#include "solve/judge/problem_file.hpp"
#include "solve/judge/queries.hpp"

namespace decant {
namespace judge {
namespace {

Answer with_verdict(Answer answer, bool valid, std::string reason) {
  answer.verdict = Verdict{valid};
  answer.reason = std::move(reason);
  return answer;
}

// What `work` returns, or else the limit that stopped it.
template <class Work>
Answer unless_stopped(Session& session, const Work& work) {
  try {
    return session.context().within_limits(work);
  } catch (const Unanswered& unanswered) {
    return unanswered.answer;
  }
}

}  // namespace
}  // namespace judge

JudgeAnswer judge_answer(const Problem& problem, Source input, const Options& options) {
  judge::Session session(options);
  const Answer answer = judge::unless_stopped(session, [&] {
    if (problem.file() != nullptr) {
      judge::answer_file(problem.parts().stages, std::move(input), session);
    } else {
      judge::answer_queries(problem.parts(), std::move(input), session);
    }
    return session.summary();
  });
  return {answer, answer.result == Result::solved ? session.take_output() : ""};
}

Answer judge_check(const Problem& problem, Source input, Source output, const Options& options) {
  judge::Submission submission(judge::Tokens(text::clean(std::move(output))));
  judge::Session session(options);
  return judge::unless_stopped(session, [&] {
    try {
      if (problem.file() != nullptr) {
        judge::check_file(problem.parts().stages, std::move(input), session, submission);
      } else {
        judge::check_queries(problem.parts(), std::move(input), session, submission);
      }
      submission.expect_end();
    } catch (const judge::Rejection& rejection) {
      return judge::with_verdict(session.summary(), false, rejection.what());
    }
    return judge::with_verdict(session.summary(), true, submission.remark());
  });
}

}  // namespace decant
