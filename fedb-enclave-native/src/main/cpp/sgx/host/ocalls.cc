// What the enclave asks of the host.

#include "enclave/boundary.h"
#include "fedb_u.h"
#include "sgx/asks.h"

namespace fedb {
namespace {

// Carries sealed pages in either direction, until this thread's next call out of the enclave.
thread_local Buffer scratch;

Buffer Serve(std::shared_ptr<platform::Host>* host, Ask ask, const std::vector<uint64_t>& ids) {
  switch (ask) {
    case Ask::kReadStored:
      return (*host)->ReadStored(ids);
    case Ask::kReadCached:
      return (*host)->ReadCached(ids);
    case Ask::kWriteCached:
      (*host)->WriteCached(scratch);
      break;
    case Ask::kEraseCached:
      (*host)->EraseCached(ids.front());
      break;
    case Ask::kDrop:
      delete host;
      break;
  }
  return {};
}

char* Resize(Buffer& buffer, size_t size) {
  try {
    buffer.resize(size);
    return buffer.data();
  } catch (const std::exception&) {
    return nullptr;
  }
}

}  // namespace
}  // namespace fedb

char* fedb_enlarge(uint64_t owner, size_t size) { return fedb::Resize(*reinterpret_cast<fedb::Buffer*>(owner), size); }

char* fedb_scratch(size_t size) { return fedb::Resize(fedb::scratch, size); }

fedb_answer fedb_ask(uint64_t host, int32_t ask, const uint64_t* ids, size_t count) {
  using namespace fedb;
  try {
    Serve(reinterpret_cast<std::shared_ptr<platform::Host>*>(host), static_cast<Ask>(ask), {ids, ids + count})
        .swap(scratch);
    return {reinterpret_cast<uint64_t>(scratch.data()), scratch.size(), 0, 0};
  } catch (...) {
    thread_local Failure failure;
    failure = Failure::Current();
    const Bytes message = failure.message.data();
    return {reinterpret_cast<uint64_t>(message.data()), message.size(), 1, failure.state.data() == sqlstate::kDiskFull};
  }
}
