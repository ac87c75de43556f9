#include <set>
#include <thread>

#include "driver.h"
#include "exec/probe.h"
#include "store_testing.h"

// All the tests that have threads. They also run under ThreadSanitizer.
namespace fedb {
namespace {

// Writers keep their 1s and delete their 0s, while probes look for the 1s.
TEST(ConcurrencyTest, ProbesSeeEveryValueBelowTheirHorizon) {
  MappingStore store(0);
  MappingStore::Column& column = store.Open(1, Type::kBoolean);
  const auto work = [&] {
    // A slot belongs to one session, which notes its experience there.
    ProbeSlot probe{&column, {}, true};
    probe.predicate = {Expr::Kind::kCall, Type::kBoolean, Op::kEqual, false, false, 0, 0, {}};
    probe.predicate.operands.push_back({Expr::Kind::kColumn, Type::kBoolean, Op::kAnd, false, false, 0, 0, {}});
    probe.predicate.operands.push_back({Expr::Kind::kArgument, Type::kBoolean, Op::kAnd, true, false, 0, 0, {}});
    Budget budget{SIZE_MAX};
    Arena arena(budget);
    const Argument sought{Datum::Boolean(true), nullptr, 0};
    Evaluator evaluator(&sought, budget, arena);
    Partition& partition = probe.column->values;
    for (int i = 0; i < 200; i++) {
      const auto one_then_zeros = [n = 0]() mutable { return Bytes(n++ == 0 ? "\1" : "\0", 1); };
      const uint64_t doomed = Partition::Editor(partition).Put(10, one_then_zeros) + 9;
      const Matches matches = Probe(probe, evaluator);
      Partition::Editor(partition).Delete(doomed);
      ASSERT_GT(matches.horizon, doomed);
      ASSERT_EQ(matches.count, matches.horizon / 10);
    }
  };
  std::thread first(work);
  std::thread second(work);
  work();
  first.join();
  second.join();
}

TEST(ConcurrencyTest, CheckpointsRunBesideWritersReadersAndThePager) {
  Started earlier;
  for (const int id : {1, 2}) {
    PutMany(earlier.values(id), 30'000);
  }
  Started started(earlier.Checkpoint(), 2 << 20);
  std::array<std::atomic<uint64_t>, 3> settled{};
  std::atomic<int> writing{2};
  // Each keeps the even slots.
  const auto write = [&](int id) {
    Partition& values = started.values(id);
    auto random = SeededRandom();
    for (int round = 0; round < 100; round++) {
      const uint64_t first = PutMany(values, 200);
      settled[id] = first + 200;
      Partition::Editor(values).Delete(random() % first | 1);
      const uint64_t kept = random() % first & ~uint64_t{1};
      EXPECT_EQ(GetOne(started.values(id), kept), ValueOf(kept));
      EXPECT_EQ(GetOne(started.values(3 - id), kept % 30'000), ValueOf(kept % 30'000));
      started.store.Find(3 - id)->index.Find(
          {KeyRange::StartingWith("\1"
                                  "12")});
    }
    writing--;
  };
  std::thread first(write, 1);
  std::thread second(write, 2);
  std::thread warming([&] {
    while (started.checkpoints.Warm()) {
    }
  });
  for (bool last = false; !last;) {
    last = writing == 0;
    const uint64_t end = settled[1];
    Started next(started.Checkpoint());
    for (uint64_t slot = 0; slot < end; slot += 98) {
      EXPECT_EQ(GetOne(next.values(), slot), ValueOf(slot));
    }
  }
  first.join();
  second.join();
  warming.join();
  EXPECT_TRUE(Contents(Started(started.host->stored()).values(2)) == Contents(started.values(2)));
}

// Plays the server and PostgreSQL around one enclave, with a thread for each of their jobs.
class Deployment {
 public:
  static constexpr int kSessions = 3;

  Deployment(const Stored& stored, size_t memory, int64_t slot_floor)
      : host_(std::make_shared<TestHost>(stored)), enclave_(slot_floor, static_cast<int64_t>(memory), host_) {
    const Driver unlocking(enclave_);
    enclave_(Command::kLoad, stored.manifest);
  }

  const HostedEnclave& enclave() const { return enclave_; }
  TestHost& host() { return *host_; }

  // Writes a value and finds it again, reads old ones through a sort, and commits or rolls back.
  void RunSession(int number, int count, size_t old_values) {
    std::mt19937_64 random(++sessions_);
    Driver driver(enclave_);
    Prepare(driver);
    handles_[number] = driver.handle();
    for (int round = 0; round < count; round++, rounds++) {
      const Buffer value = "new" + std::to_string(random()) + Buffer(random() % 2000, 'n');
      const uint64_t fid = Put(driver, value);
      const Buffer logged = driver(Command::kFlushLog);
      Retry(driver, [&] {
        const Buffer matches = driver.Begin(kProbe, {Sized(value)});
        driver(Command::kEnd);
        const uint64_t bit = (fid - kFirstFid) / kFidStride % 64;
        EXPECT_EQ(matches.substr(5, 20), Word(1) + Long(fid - bit * kFidStride) + Long(uint64_t{1} << bit));
      });
      Model old;
      while (old.size() < 20) {
        const uint64_t slot = random() % old_values;
        old[kFirstFid + slot * kFidStride] = ValueOf(slot);
      }
      old[fid] = value;
      ExpectToRead(driver, old);
      const bool aborted = random() % 4 == 0;
      const auto ticket = Load<int64_t>(logged.data());
      driver(Command::kSettle, {}, ticket, ticket, aborted);
      if (!aborted) {
        const std::lock_guard guard(mutex_);
        log_.push_back(logged.substr(sizeof(ticket)));
        (random() % 2 == 0 ? kept_ : garbage_)[fid] = value;
      }
    }
  }

  void Interrupt() {
    for (const auto& handle : handles_) {
      Buffer out;
      Cross({Command::kInterrupt, handle, 0, 0, true, {}}, out);
    }
  }

  void Collect() {
    enclave_(Command::kListPartitions);
    enclave_(Command::kListSlots, {}, 1);
    for (const auto& [fid, value] : Take(garbage_)) {
      const uint64_t slot = (fid - kFirstFid) / kFidStride;
      enclave_(Command::kFreeSlots, Long(slot - slot % 64) + Long(uint64_t{1} << (slot % 64)), 1);
    }
  }

  void Checkpoint() {
    Take(log_);
    Stored stored = host_->stored();
    enclave_(Command::kBeginCheckpoint);
    while (!stored.Apply(enclave_(Command::kStepCheckpoint))) {
    }
    host_->Commit(stored);
    enclave_(Command::kConfirmCheckpoint);
  }

  // A new start has all that was committed and not collected.
  void ExpectRecovery() {
    Deployment next(host_->stored(), MemoryPool::kUnlimited, 1 << 20);
    for (const Buffer& record : log_) {
      EXPECT_EQ(next.enclave_(Command::kRecover, Sized(record)), Word(0));
    }
    Driver driver(next.enclave_);
    Prepare(driver);
    EXPECT_GT(kept_.size(), 10);
    ExpectToRead(driver, kept_);
  }

  std::atomic<int> rounds{0};
  std::atomic<int> interrupted{0};

 private:
  enum Plan : uint8_t { kPut, kProbe, kSort };

  static constexpr uint64_t kFirstFid = uint64_t{1} << 48;

  static void Prepare(Driver& driver) {
    const Buffer column = ColumnOf(Type::kBytea, 0);
    const Buffer argument = ArgumentOf(Type::kBytea, 0);
    const Buffer head = Byte(kVersionOfPrograms) + ListOf({Byte(Type::kBytea) + Byte(0)}) + ListOf({}) + Word(1);
    const Buffer equal = CallOf(Op::kEqual, Type::kBoolean, {column, argument});
    driver.Prepare(kPut, head + ListOf({Byte(0) + Word(1) + argument}) + ListOf({}) + ListOf({}));
    driver.Prepare(kProbe, head + ListOf({Byte(4) + Word(1) + equal + Byte(1) + Byte(0)}) + ListOf({}) + ListOf({}));
    driver.Prepare(kSort, head + ListOf({}) + ListOf({Byte(Type::kBytea) + Word(1)}) +
                              ListOf({Byte(3) + ListOf({column + Byte(0) + Byte(0)})}));
  }

  template <typename Statement>
  void Retry(Driver& driver, Statement statement) {
    for (;;) {
      try {
        return statement();
      } catch (const Refusal& refusal) {
        ASSERT_EQ(refusal.state, sqlstate::kCanceled);
        interrupted++;
        driver(Command::kInterrupt);
      }
    }
  }

  uint64_t Put(Driver& driver, const Buffer& value) {
    uint64_t fid = 0;
    Retry(driver, [&] { fid = Load<uint64_t>(&driver.Begin(kPut, {Sized(value)})[9]); });
    driver(Command::kEnd);
    return fid;
  }

  void ExpectToRead(Driver& driver, const Model& values) {
    Buffer rows;
    std::multiset<Buffer> sorted;
    for (const auto& [fid, value] : values) {
      rows += DataRowOf({Sized(Long(fid))});
      sorted.insert(value);
    }
    Buffer expected;
    for (const Buffer& value : sorted) {
      expected += DataRowOf({Sized(value)});
    }
    Retry(driver, [&] {
      driver.Begin(kSort, {Sized("")});
      EXPECT_TRUE(driver.Finish(rows) == expected);
    });
  }

  template <typename T>
  T Take(T& shared) {
    const std::lock_guard guard(mutex_);
    return std::exchange(shared, {});
  }

  const std::shared_ptr<TestHost> host_;
  const HostedEnclave enclave_;
  std::array<std::atomic<uint64_t>, kSessions> handles_{};
  std::atomic<int> sessions_{0};
  std::mutex mutex_;
  std::vector<Buffer> log_;
  Model kept_;
  Model garbage_;
};

TEST(ConcurrencyTest, SessionsRunBesideCheckpointsPagingCollectionAndInterrupts) {
  constexpr size_t kOldValues = 20'000;
  Started earlier;
  PutMany(earlier.values(), kOldValues);
  Deployment deployment(earlier.Checkpoint(), 1 << 20, kOldValues);
  std::atomic<int> running{Deployment::kSessions};
  std::vector<std::thread> threads;
  threads.reserve(Deployment::kSessions + 4);
  for (int number = 0; number < Deployment::kSessions; number++) {
    threads.emplace_back([&, number] {
      // Sessions also open and close while others work.
      deployment.RunSession(number, 15, kOldValues);
      deployment.RunSession(number, 15, kOldValues);
      running--;
    });
  }
  // A job runs at most once for each round, so it cannot starve the sessions.
  const auto repeat = [&](auto job) {
    threads.emplace_back([&, job] {
      for (int seen = -1; running > 0; std::this_thread::sleep_for(std::chrono::milliseconds(1))) {
        if (const int now = deployment.rounds; std::exchange(seen, now) != now) {
          job();
        }
      }
    });
  };
  repeat([&] { deployment.Interrupt(); });
  repeat([&] { deployment.Collect(); });
  repeat([&] { deployment.Checkpoint(); });
  repeat([&] { deployment.enclave()(Command::kWarm); });
  for (std::thread& thread : threads) {
    thread.join();
  }
  EXPECT_GT(deployment.interrupted, 0);
  EXPECT_GT(deployment.host().cache_reads, 0);
  deployment.ExpectRecovery();
}

}  // namespace
}  // namespace fedb
