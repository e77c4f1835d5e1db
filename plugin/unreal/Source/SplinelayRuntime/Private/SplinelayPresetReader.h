#pragma once

#include "CoreMinimal.h"
#include "splinelay/host/preset.h"

class UMaterialInterface;
class USplinelayPreset;
class UStaticMesh;

namespace Splinelay
{
/** What a preset's names stand for: meshes in its order, and the others by handle. */
struct FPresetAssets
{
	TArray<UStaticMesh*> Meshes;
	TMap<uint64, UMaterialInterface*> Materials;
	TMap<uint64, UClass*> Classes;
};

/** Replaces the asset's settings with those of a preset that was read from text. */
void TakePreset(const splinelay::host::Preset& From, const FPresetAssets& Assets, USplinelayPreset& Out);
} // namespace Splinelay
