// A scene's ground, to and from a world's terrain.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayTerrain.h"
#include "splinelay/host/scene_file.h"

class UWorld;

namespace Splinelay
{
/** Gives the world's terrain with its base read, or null. It is not the one that the actors shape. */
std::unique_ptr<ISplinelayTerrain> ReadTerrain(UWorld& World);

/** Says which file to import for the ground, and with what scale and location. */
FString DescribeGround(const splinelay::host::SceneGround& Ground, const FString& SceneFile);

/** Gives the base heights as a raw heightmap of 16 bits, and makes Ground describe it, but for the file's name. */
std::string WriteHeightmap(
	const ISplinelayTerrain& Terrain, splinelay::host::SceneGround& Ground, TArray<FString>& OutWarnings);
} // namespace Splinelay
