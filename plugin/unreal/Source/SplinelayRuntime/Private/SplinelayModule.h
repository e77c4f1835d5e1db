#pragma once

#include "CoreMinimal.h"
#include "Modules/ModuleManager.h"
#include "SplinelayJobs.h"
#include "splinelay/host/objects.h"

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
	FSplinelayJobs& GetJobs()
	{
		return Jobs;
	}

private:
	splinelay::host::World LibraryWorld;
	FSplinelayJobs Jobs;
};
