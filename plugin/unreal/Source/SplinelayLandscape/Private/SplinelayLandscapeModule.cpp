#include "CoreMinimal.h"
#include "Engine/World.h"
#include "Modules/ModuleManager.h"
#include "SplinelayLandscapeTerrain.h"

/** Makes a world's Landscape the terrain that its Splinelay actors shape. */
class FSplinelayLandscapeModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		// A cook must package the Landscape as it was saved.
		if (!IsRunningCommandlet())
		{
			Splinelay::SetTerrainMaker([](UWorld& World) -> std::unique_ptr<ISplinelayTerrain>
				{ return std::make_unique<FSplinelayLandscapeTerrain>(World); });
		}
	}

	virtual void ShutdownModule() override
	{
		Splinelay::SetTerrainMaker(nullptr);
	}
};

IMPLEMENT_MODULE(FSplinelayLandscapeModule, SplinelayLandscape)
