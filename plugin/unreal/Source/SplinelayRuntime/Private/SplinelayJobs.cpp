#include "SplinelayJobs.h"

#include "Async/Async.h"

void FSplinelayJobs::Launch(const std::function<void()>& Job)
{
	// Hundreds of actors can become stale at once.
	constexpr int32 MostThreads = 8;
	{
		const std::lock_guard<std::mutex> Lock(Mutex);
		Waiting.push_back(Job);
		if (RunningThreadCount == MostThreads)
		{
			return;
		}
		++RunningThreadCount;
	}
	Threads.RemoveAll([](const TFuture<void>& Thread) { return Thread.IsReady(); });
	Threads.Add(Async(EAsyncExecution::Thread, [this] { RunWaiting(); }));
}

void FSplinelayJobs::RunWaiting()
{
	std::unique_lock<std::mutex> Lock(Mutex);
	while (!Waiting.empty())
	{
		std::function<void()> Job = MoveTemp(Waiting.front());
		Waiting.pop_front();
		Lock.unlock();
		Job();
		// A job may be the last owner of a large layout, which should not be freed under the lock.
		Job = nullptr;
		Lock.lock();
	}
	--RunningThreadCount;
}

void FSplinelayJobs::Finish()
{
	for (const TFuture<void>& Thread : Threads)
	{
		Thread.Wait();
	}
	Threads.Empty();
}
