// The task system, with as few workers as a small machine has, and threads beside it.
#pragma once

#include "StandInCore.h"

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <future>
#include <thread>

namespace StandIn
{
/** What would hang Unreal fails the test instead. */
inline void Await(const std::shared_future<void>& Done)
{
	check(Done.wait_for(std::chrono::seconds(60)) == std::future_status::ready);
}

/** Takes tasks in their order. Nothing but a worker ever runs one. */
class FWorkers
{
public:
	static constexpr int32 Count = 2;

	/** They last as long as the process. */
	static FWorkers& Get()
	{
		static auto* Workers = new FWorkers;
		return *Workers;
	}

	std::shared_future<void> Add(const std::function<void()>& Body)
	{
		const std::lock_guard Lock(Mutex);
		std::shared_future<void> Done = Waiting.emplace_back(Body).get_future();
		Added.notify_one();
		return Done;
	}

private:
	FWorkers()
	{
		for (int32 Index = 0; Index < Count; ++Index)
		{
			std::thread(&FWorkers::Work, this).detach();
		}
	}

	[[noreturn]] void Work()
	{
		while (true)
		{
			std::unique_lock Lock(Mutex);
			Added.wait(Lock, [this] { return !Waiting.empty(); });
			std::packaged_task<void()> Task = std::move(Waiting.front());
			Waiting.erase(Waiting.begin());
			Lock.unlock();
			Task();
		}
	}

	std::mutex Mutex;
	std::vector<std::packaged_task<void()>> Waiting;
	std::condition_variable Added;
};

/** Threads wait here until a test starts them, so that it knows what has run. */
inline std::vector<std::packaged_task<void()>> UnstartedThreads;
} // namespace StandIn

namespace UE::Tasks
{
struct FTask
{
	std::shared_future<void> StandInDone;

	bool IsCompleted() const { return StandInDone.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
	void Wait() const { StandIn::Await(StandInDone); }
};

inline FTask Launch(const TCHAR* DebugName, const std::function<void()>& Body)
{
	return {StandIn::FWorkers::Get().Add(Body)};
}
} // namespace UE::Tasks

/** Backwards, as no order is promised. The caller works too, and waits only for what a worker has begun. */
inline void ParallelFor(int32 Count, const TFunctionRef<void(int32)>& Body)
{
	const auto Unclaimed = std::make_shared<std::atomic<int32>>(Count);
	std::atomic<int32> Unfinished = Count;
	const auto Work = [Unclaimed, &Unfinished, &Body]
	{
		for (int32 Index = --*Unclaimed; Index >= 0; Index = --*Unclaimed)
		{
			Body(Index);
			--Unfinished;
		}
	};
	StandIn::FWorkers::Get().Add(Work);
	Work();
	while (Unfinished > 0)
	{
		std::this_thread::yield();
	}
}

template <typename Result> struct TFuture
{
	std::shared_future<Result> StandInDone;

	bool IsReady() const { return StandInDone.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
	void Wait() const { StandIn::Await(StandInDone); }
};

enum class EAsyncExecution
{
	Thread
};

inline TFuture<void> Async(EAsyncExecution Execution, const std::function<void()>& Body)
{
	return {StandIn::UnstartedThreads.emplace_back(Body).get_future()};
}
