#include "SplinelayModule.h"

#include "Async/ParallelFor.h"
#include "SplinelayConvert.h"
#include "SplinelayLevel.h"
#include "SplinelayLog.h"
#include "SplinelayProjectSettings.h"
#include "splinelay/host/allocator.h"

DEFINE_LOG_CATEGORY(LogSplinelay);

FSplinelayRuntimeModule& FSplinelayRuntimeModule::Get()
{
	return FModuleManager::LoadModuleChecked<FSplinelayRuntimeModule>(TEXT("SplinelayRuntime"));
}

void FSplinelayRuntimeModule::StartupModule()
{
	SplinelayAllocator Allocator;
	splinelay_allocator_init(&Allocator, sizeof(Allocator));
	Allocator.allocate = [](void*, size_t Size, size_t Alignment)
	{ return FMemory::Malloc(Size, static_cast<uint32>(Alignment)); };
	Allocator.deallocate = [](void*, void* Memory, size_t, size_t) { FMemory::Free(Memory); };
	// This fails only if the game has already used the library, whose allocator then serves.
	splinelay::host::set_allocator(Allocator);

	const USplinelayProjectSettings* Settings = GetDefault<USplinelayProjectSettings>();
	splinelay::host::WorldDef Def;
	Def.winding = SPLINELAY_WINDING_COUNTER_CLOCKWISE;
	Def.memory_budget = static_cast<uint64>(FMath::Max(Settings->MemoryBudget, 1)) << 20;
	Def.simd = static_cast<SplinelaySimd>(Settings->Simd);
	if (Settings->bParallel)
	{
		Def.parallel_for = [](void*, uint32_t Count, SplinelayJob Job, void* Context)
		{
			ParallelFor(
				static_cast<int32>(Count), [Job, Context](int32 Index) { Job(Context, static_cast<uint32_t>(Index)); });
		};
	}
	splinelay::host::Status Status;
	LibraryWorld = splinelay::host::World::create(Def, Status);
	if (!Status.ok())
	{
		UE_LOG(LogSplinelay, Error, TEXT("Project settings: %s"), *Splinelay::ToUnreal(Status.message));
	}
}

void FSplinelayRuntimeModule::ShutdownModule()
{
	FSplinelayLevel::Shutdown();
	// Their code must not be unloaded while they run.
	Jobs.Finish();
	LibraryWorld = {};
}

IMPLEMENT_MODULE(FSplinelayRuntimeModule, SplinelayRuntime)
