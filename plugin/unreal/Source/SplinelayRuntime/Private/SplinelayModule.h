#pragma once

#include "CoreMinimal.h"
#include "Modules/ModuleManager.h"
#include "Tasks/Task.h"
#include "splinelay/host/objects.h"

#include <functional>

/** Connects the library to Unreal's allocator and task system. Game thread only. */
class FSplinelayRuntimeModule : public IModuleInterface
{
public:
	static FSplinelayRuntimeModule& Get();

	virtual void StartupModule() override;
	virtual void ShutdownModule() override;

	const splinelay::host::World& GetLibraryWorld() const
	{
		return LibraryWorld;
	}
	void Launch(const std::function<void()>& Job);

private:
	splinelay::host::World LibraryWorld;
	/** Their code must not be unloaded while they run. */
	TArray<UE::Tasks::FTask> Jobs;
};
