#include "exec/tail.h"

namespace fedb {
namespace {

class FilterStep final : public Step {
 public:
  FilterStep(const Filter& filter, Evaluator& evaluator) : filter_(filter), evaluator_(evaluator) {}

  void Process(Chunk& chunk) override { chunk = evaluator_.Select(filter_.condition, chunk); }

 private:
  const Filter& filter_;
  Evaluator& evaluator_;
};

class RecheckStep final : public Step {
 public:
  RecheckStep(const Recheck& recheck, Evaluator& evaluator) : recheck_(recheck), evaluator_(evaluator) {}

  void Process(Chunk& chunk) override {
    Require(evaluator_.Select(recheck_.condition, chunk).count == chunk.count, kSerializationFailure,
            "could not serialize access due to concurrent update");
  }

 private:
  const Recheck& recheck_;
  Evaluator& evaluator_;
};

class ProjectStep final : public Step {
 public:
  ProjectStep(const Project& project, Evaluator& evaluator) : project_(project), evaluator_(evaluator) {}

  void Process(Chunk& chunk) override {
    chunk.columns = evaluator_.EvaluateAll(project_.columns, chunk);
    chunk.width = project_.columns.size();
  }

 private:
  const Project& project_;
  Evaluator& evaluator_;
};

class LimitStep final : public Step {
 public:
  LimitStep(const Limit& limit, Evaluator& evaluator) : role_(limit.role), shortlist_(evaluator.shortlist) {
    if (const Datum offset = evaluator.EvaluateConstant(limit.offset); !offset.null) {
      Require(offset.integer >= 0, sqlstate::kInvalidOffset, "OFFSET must not be negative");
      to_skip_ = offset.integer;
    }
    if (const Datum count = evaluator.EvaluateConstant(limit.count); !count.null) {
      Require(count.integer >= 0, sqlstate::kInvalidLimit, "LIMIT must not be negative");
      to_pass_ = count.integer;
    }
    if (role_ == Limit::Role::kShortlist) {
      constexpr int kSpareRows = 7;
      const Int128 rows = (Int128{to_pass_} + to_skip_ + kSpareRows) << std::min(2 * shortlist_.widenings, 60U);
      to_pass_ = rows > INT64_MAX ? kUnlimited : static_cast<uint64_t>(rows);
      to_skip_ = 0;
      shortlist_.full = false;
    }
  }

  void Process(Chunk& chunk) override {
    const size_t skipped = std::min<uint64_t>(to_skip_, chunk.count);
    to_skip_ -= skipped;
    chunk.rows += skipped;
    chunk.count = std::min<uint64_t>(to_pass_, chunk.count - skipped);
    to_pass_ -= to_pass_ == kUnlimited ? 0 : chunk.count;
    if (role_ == Limit::Role::kShortlist) {
      shortlist_.full = to_pass_ == 0;
    }
  }

  Chunk Drain(size_t /*max_rows*/) override {
    if (role_ == Limit::Role::kQuota && to_pass_ > 0 && shortlist_.full) {
      shortlist_.widenings++;
      Fail(kSerializationFailure, "could not serialize access due to concurrent update");
    }
    return {};
  }

  uint64_t Demand(uint64_t downstream) const override {
    const uint64_t rows = std::min(to_pass_, downstream);
    return rows == 0 || rows == kUnlimited ? rows : std::min<uint64_t>(rows, INT64_MAX) + to_skip_;
  }

 private:
  const Limit::Role role_;
  Shortlist& shortlist_;
  uint64_t to_skip_ = 0;
  uint64_t to_pass_ = kUnlimited;
};

}  // namespace

Tail::Tail(const std::vector<Operator>& operators, Evaluator& evaluator, Budget& budget) : steps_(operators.size()) {
  // Going backwards tells a sort how many of its rows the limits after it can reach.
  uint64_t reach = kUnlimited;
  for (size_t i = operators.size(); i-- > 0;) {
    const Operator& op = operators[i];
    if (const auto* filter = std::get_if<Filter>(&op)) {
      steps_[i] = std::make_unique<FilterStep>(*filter, evaluator);
    } else if (const auto* project = std::get_if<Project>(&op)) {
      steps_[i] = std::make_unique<ProjectStep>(*project, evaluator);
    } else if (const auto* group = std::get_if<Group>(&op)) {
      steps_[i] = MakeGroupStep(*group, evaluator, budget);
    } else if (const auto* sort = std::get_if<Sort>(&op)) {
      steps_[i] = MakeSortStep(*sort, reach, evaluator, budget);
    } else if (const auto* join = std::get_if<Join>(&op)) {
      steps_[i] = MakeJoinStep(*join, evaluator, budget);
    } else if (const auto* window = std::get_if<Window>(&op)) {
      steps_[i] = MakeWindowStep(*window, evaluator, budget);
    } else if (const auto* recheck = std::get_if<Recheck>(&op)) {
      steps_[i] = std::make_unique<RecheckStep>(*recheck, evaluator);
    } else if (const auto* recurse = std::get_if<Recurse>(&op)) {
      steps_[i] = MakeRecurseStep(*recurse, evaluator, budget);
    } else if (const auto* expand = std::get_if<Expand>(&op)) {
      steps_[i] = MakeExpandStep(*expand, evaluator, budget);
    } else if (const auto* repeat = std::get_if<Repeat>(&op)) {
      steps_[i] = MakeRepeatStep(*repeat, evaluator, budget);
    } else {
      steps_[i] = std::make_unique<LimitStep>(std::get<Limit>(op), evaluator);
    }
    const bool drops_rows =
        std::holds_alternative<Filter>(op) || std::holds_alternative<Join>(op) || std::holds_alternative<Repeat>(op);
    reach = drops_rows ? kUnlimited : steps_[i]->Demand(reach);
  }
}

std::optional<Chunk> Tail::Resume() {
  uint64_t demand = kUnlimited;
  for (size_t i = steps_.size(); demand > 0 && i-- > 0; demand = steps_[i]->Demand(demand)) {
    if (const Chunk chunk = steps_[i]->Overflow(std::min<uint64_t>(demand, kChunkRows)); chunk.count > 0) {
      return RunFrom(i + 1, chunk);
    }
  }
  return std::nullopt;
}

std::optional<Chunk> Tail::Drain() {
  for (; draining_ < steps_.size(); draining_++) {
    if (const uint64_t demand = DemandAt(draining_ + 1); demand > 0) {
      if (const Chunk chunk = steps_[draining_]->Drain(std::min<uint64_t>(demand, kChunkRows)); chunk.count > 0) {
        return RunFrom(draining_ + 1, chunk);
      }
    }
  }
  return std::nullopt;
}

Frontier* Tail::frontier() const {
  const auto sort = std::find_if(steps_.begin(), steps_.end(), [](const auto& step) { return step->frontier(); });
  return sort == steps_.end() ? nullptr : (*sort)->frontier();
}

uint64_t Tail::DemandAt(size_t step) const {
  uint64_t demand = kUnlimited;
  for (size_t i = steps_.size(); i-- > step;) {
    demand = steps_[i]->Demand(demand);
  }
  return demand;
}

Chunk Tail::RunFrom(size_t step, Chunk chunk) {
  for (; step < steps_.size() && chunk.count > 0; step++) {
    steps_[step]->Process(chunk);
  }
  return chunk;
}

}  // namespace fedb
