#pragma once

#include <cassert>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "lang/unroller.hpp"

namespace decant::lang {

// A move's name with its arguments, which are known or are functions of axes.
class MoveName {
 public:
  // With the values that the declaration's binders have now. Refuses any that read the state.
  MoveName(Unroller& unroller, const Declaration& declaration);

  // Requires known arguments.
  [[nodiscard]] std::string text() && {
    assert(pieces_.size() == 1 && pieces_[0].value == Datum::no_node);
    return std::move(pieces_[0].text);
  }

  // Its nodes, for the caller to make functions of the move's argument.
  [[nodiscard]] std::vector<NodeId*> nodes();
  // These require that it has.
  [[nodiscard]] std::function<std::string(Value)> by_number(const Builder& build) const;
  [[nodiscard]] std::vector<std::pair<NodeId, ValueType>> arguments(const Builder& build) const;

 private:
  // Text, and then perhaps a value.
  struct Piece {
    std::string text;
    NodeId shown = true_node;
    NodeId value = Datum::no_node;
    Type type = Type::integer;
  };

  Piece& open_piece(NodeId shown);
  void add(Builder& build, const Datum& argument, NodeId shown);

  std::vector<Piece> pieces_;
};

// As rewrite(), for nodes that stand here and there. Also returns them.
std::vector<NodeId> rewrite_in_place(const Graph& from, std::span<NodeId* const> nodes, Graph& to,
                                     const std::function<NodeId(NodeId, NodeId)>& change);

}  // namespace decant::lang
