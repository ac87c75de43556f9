#include "enclave/session.h"

namespace fedb {

SlotTools& Session::tools() {
  Require(tools_.has_value(), sqlstate::kInvalidAuthorization, "the driver has not sent the data key");
  Require(!enclave_->keys().IsRetired(data_key_), sqlstate::kInvalidAuthorization,
          "this connection's data key has been retired; connect again");
  return *tools_;
}

template <typename Action>
void Session::WithRequest(int64_t request, Action action) {
  const auto open = requests_.find(request);
  Require(open != requests_.end(), sqlstate::kProtocolViolation, "no such request is open");
  bool finished = false;
  try {
    finished = action(open->second);
  } catch (...) {
    requests_.erase(open);
    throw;
  }
  if (finished) {
    requests_.erase(open);
  }
}

void Session::Unlock(Bytes sealed_keys) {
  Buffer text;
  const std::unique_ptr<Buffer, void (*)(Buffer*)> wiper(
      &text, [](Buffer* secret) { platform::Wipe(secret->data(), secret->size()); });
  Reader in(channel_->Open(Channel::Kind::kKey, sealed_keys, text));
  std::vector<platform::Key> data_keys;
  for (size_t left = in.Count(); left > 0; left--) {
    data_keys.emplace_back(in.Take(platform::Key::kSize));
  }
  TagKeys tags;
  while (!in.done()) {
    const auto first = in.Read<int32_t>();
    tags.try_emplace(first, platform::Key(in.Take(platform::Key::kSize)));
  }
  in.Expect(!data_keys.empty() && !tags.empty());
  data_key_ = enclave_->Unlock(data_keys);
  (tools_ ? *tools_ : tools_.emplace(enclave_->unlocked().log)).tags = std::move(tags);
  unlocks_++;
}

void Session::Vouch(Buffer& out) {
  tools();
  const Log& log = enclave_->unlocked().log;
  channel_->SealHistory(log.salt(), log.inherited_height(), unlocks_, out);
}

void Session::Prepare(int64_t plan, Bytes sealed_program) {
  tools();
  Buffer text;
  Reader in(channel_->Open(Channel::Kind::kProgram, sealed_program, text));
  Require(in.Read<int32_t>() == plan, sqlstate::kProtocolViolation, "the program was sealed for another plan");
  plans_.erase(plan);
  plans_.emplace(plan, std::make_shared<Program>(DecodeProgram(in.rest(), enclave_->store())));
}

void Session::Begin(int64_t request, Bytes sealed_request, Buffer& out) {
  tools();
  Require(requests_.count(request) == 0, sqlstate::kProtocolViolation, "a request of this number is already open");
  Buffer text;
  const bool batch = Envelope::Parse(sealed_request).label == static_cast<uint8_t>(Channel::Kind::kBatch);
  Reader in(channel_->Open(batch ? Channel::Kind::kBatch : Channel::Kind::kRequest, sealed_request, text));
  const Bytes rows = batch ? in.Sized() : Bytes();
  const auto plan = plans_.find(in.Read<int32_t>());
  Require(plan != plans_.end(), sqlstate::kUnknownPlan, "the enclave does not have the statement's plan");
  requests_.try_emplace(request, plan->second, channel_->received(), in.rest(),
                        Budget(enclave_->store().memory(), &interrupted_));
  WithRequest(request, [&](Request& open) {
    batch ? open.StoreBatch(rows, tools(), out) : open.StartStage(tools(), out);
    return batch;
  });
}

void Session::Advance(int64_t request, Bytes rows, bool end_of_input, int64_t max_rows, Buffer& out) {
  tools();
  WithRequest(request, [&](Request& open) {
    return open.Advance(rows, end_of_input, max_rows > 0 ? max_rows : SIZE_MAX, *channel_, out);
  });
}

void Session::NextStage(int64_t request, Buffer& out) {
  WithRequest(request, [&](Request& open) {
    open.StartStage(tools(), out);
    return false;
  });
}

void Session::FlushLog(Buffer& out) {
  if (tools_) {
    tools_->journal.Flush(out);
  }
}

void Session::Reseal(int64_t first_ticket, Buffer& out) { tools().journal.Reseal(first_ticket, out); }

void Session::Settle(int64_t first_ticket, int64_t last_ticket, bool aborted) {
  if (tools_ && last_ticket > 0) {
    tools_->journal.Settle(std::max<int64_t>(first_ticket, 0), last_ticket, aborted);
  }
}

void Session::Close() {
  if (tools_) {
    tools_->journal.RollBack({0, 0});
  }
}

}  // namespace fedb
