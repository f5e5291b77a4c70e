#include "solve/judge/case_solver.hpp"

#include <utility>

#include "solve/judge/session.hpp"

namespace decant::judge {
namespace {

Question least_question(const lang::Stages& stages) {
  using lang::Member;
  if (stages.mentions(Member::plan) || stages.mentions(Member::path)) {
    return {.steps = {1, max_output_bytes}};
  }
  if (stages.mentions(Member::count)) return {.ask = Ask::count, .steps = {1, 0}};
  if (stages.mentions(Member::moves)) return {.steps = {1, 0}};
  if (stages.mentions(Member::cost)) return {.steps = {1, 0}, .cost_only = true};
  return {.ask = Ask::possible};
}

// The limits are those of the context around it.
Options without_limits(const Options& options) {
  return {.threads = options.threads, .reduce = options.reduce, .explain = options.explain};
}

}  // namespace

CaseSolver::CaseSolver(const lang::Stages& stages, const lang::Loader& constants)
    : loader(stages.script),
      stages_(stages),
      options_(without_limits(Context::current()->options())),
      for_best_(least_question(stages)) {
  loader.adopt(constants);
}

void CaseSolver::begin(const lang::Case& given, SharedRules& rules) {
  if (std::exchange(shared_, &rules) != &rules) {
    series_.reset();
    rules_.reset();
  }
  searches = 0;
  prepared_ = false;
  best_ = counted_ = explored_ = std::nullopt;
  stages_.begin(loader, given);
  for (const lang::Declaration* declaration : stages_.for_printing) loader.declare(*declaration);
}

void CaseSolver::prepare() {
  if (std::exchange(prepared_, true)) return;
  loader.unroller.interrupt([&] {
    for (const lang::Declaration* declaration : stages_.for_searching) loader.declare(*declaration);
    loader.close_variables();
    if (!rules_) share_rules();
    loader.restart();  // so that the limits do not depend on who made the rules
    loader.add_questions();
  });
}

void CaseSolver::share_rules() {
  const std::lock_guard alone(shared_->making);
  if (!shared_->model) {
    loader.restart();
    for (const lang::Declaration* declaration : stages_.for_rules) loader.declare(*declaration);
    Model variables = loader.model;
    loader.add_rules();
    shared_->model =
        std::make_shared<const Model>(std::exchange(loader.model, std::move(variables)));
  }
  rules_ = shared_->model;
  series_.emplace(rules_, options_);
}

const Answer& CaseSolver::best() {
  if (!best_) best_ = search(for_best_);
  return *best_;
}

const Answer& CaseSolver::counted() {
  if (for_best_.ask == Ask::count) return best();
  if (!counted_) counted_ = search({.ask = Ask::count, .steps = {1, 0}});
  return *counted_;
}

const Answer& CaseSolver::explored() {
  if (!explored_) explored_ = search({.ask = Ask::explore});
  return *explored_;
}

Answer CaseSolver::values(const lang::Expr& value, const lang::Expr* where) {
  prepare();
  lang::Builder& build = loader.build;
  if (where != nullptr) {
    const NodeId holds =
        build.during_search([&] { build.require(loader.unroller.condition(*where)); });
    loader.model.where = {holds, build.take_faults()};
  }
  loader.set_value(value);
  Answer answer = search({.ask = Ask::values});
  loader.model.where = {};
  loader.model.value.reset();
  return answer;
}

void CaseSolver::suppose(Plan plan) {
  best_.value().moves = plan.moves;
  best_.value().plans = {std::move(plan)};
}

Answer CaseSolver::search(const Question& question) {
  prepare();
  Answer answer = series_.value().solve(loader.model, question);
  if (answer.result == Result::unknown) {
    answer.plans.clear();
    throw Unanswered(std::move(answer));
  }
  if (++searches == 1) explanation = std::move(answer.explanation);
  return answer;
}

}  // namespace decant::judge
