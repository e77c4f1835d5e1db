#pragma once

#include "CoreMinimal.h"
#include "Async/Future.h"

#include <deque>
#include <functional>
#include <mutex>

/**
 * Runs background rebuilds on threads of their own. A rebuild sleeps until the game thread has traced its rays, so on
 * the task system it could hold every worker while the game thread waits for a task. Call it from the game thread.
 */
class FSplinelayJobs
{
public:
	void Launch(const std::function<void()>& Job);
	/** Returns when every job has ended. None may be waiting for rays. */
	void Finish();

private:
	/** The body of a thread, which ends when no job is left. */
	void RunWaiting();

	TArray<TFuture<void>> Threads;
	/** Guards the two below. */
	std::mutex Mutex;
	std::deque<std::function<void()>> Waiting;
	int32 RunningThreadCount = 0;
};
