// The plain values of the settings. Each Give copies a property to the host layer, and each Take copies it back.
#pragma once

#include "CoreMinimal.h"
#include "SplinelayValues.h"
#include "splinelay/host/preset.h"

#include <type_traits>

class FSplinelayAssets;
class UMaterialInterface;
class UStaticMesh;

namespace Splinelay
{
namespace host = splinelay::host;

/** What the names of a preset that was read stand for: meshes in its order, and the others by handle. */
struct FPresetAssets
{
	const host::Preset* Text = nullptr;
	TArray<UStaticMesh*> Meshes;
	TMap<uint64, UMaterialInterface*> Materials;
	TMap<uint64, UClass*> Classes;
};

template <typename FromType, typename OutType>
using TIfPlain = std::enable_if_t<(std::is_arithmetic_v<FromType> || std::is_enum_v<FromType>)&&(
	std::is_arithmetic_v<OutType> || std::is_enum_v<OutType>)>;

template <typename FromType, typename OutType, typename = TIfPlain<FromType, OutType>>
void Give(FromType From, OutType& Out, FSplinelayAssets& /*Assets*/)
{
	Out = static_cast<OutType>(From);
}

template <typename FromType, typename OutType, typename = TIfPlain<FromType, OutType>>
void Take(FromType From, OutType& Out, const FPresetAssets& /*Preset*/)
{
	Out = static_cast<OutType>(From);
}

void Give(int32 From, uint32& Out, FSplinelayAssets& Assets);
void Give(const FString& From, std::string& Out, FSplinelayAssets& Assets);
void Give(const FName& From, std::string& Out, FSplinelayAssets& Assets);
void Give(const FString& From, uint32& Out, FSplinelayAssets& Assets);
void Give(const FVector& From, SplinelayVec3& Out, FSplinelayAssets& Assets);
void Give(const FVector2D& From, SplinelayProfileVec& Out, FSplinelayAssets& Assets);
void Give(const FVector2D& From, SplinelayVec2& Out, FSplinelayAssets& Assets);
void Give(const FRotator& From, SplinelayRotation& Out, FSplinelayAssets& Assets);
void Give(const FSplinelayInterval& From, SplinelayInterval& Out, FSplinelayAssets& Assets);
void Give(const FSplinelayPieceKey& From, SplinelayPieceKey& Out, FSplinelayAssets& Assets);
void Give(const TObjectPtr<UMaterialInterface>& From, SplinelayHandle& Out, FSplinelayAssets& Assets);
void Give(const TSubclassOf<AActor>& From, SplinelayHandle& Out, FSplinelayAssets& Assets);
void Give(const FSplinelayGroundOn& From, SplinelayGroundOn& Out, FSplinelayAssets& Assets);
void Give(const TArray<TEnumAsByte<EObjectTypeQuery>>& From, uint32& Out, FSplinelayAssets& Assets);
void Give(const FSplinelayStation& From, SplinelayStation& Out, FSplinelayAssets& Assets);
void Give(const FSplinelayRange& From, host::Range& Out, FSplinelayAssets& Assets);
void Give(const TArray<FString>& From, host::Names& Out, FSplinelayAssets& Assets);

void Take(uint32 From, int32& Out, const FPresetAssets& Preset);
void Take(const std::string& From, FString& Out, const FPresetAssets& Preset);
void Take(const std::string& From, FName& Out, const FPresetAssets& Preset);
void Take(uint32 From, FString& Out, const FPresetAssets& Preset);
void Take(const SplinelayVec3& From, FVector& Out, const FPresetAssets& Preset);
void Take(const SplinelayProfileVec& From, FVector2D& Out, const FPresetAssets& Preset);
void Take(const SplinelayVec2& From, FVector2D& Out, const FPresetAssets& Preset);
void Take(const SplinelayRotation& From, FRotator& Out, const FPresetAssets& Preset);
void Take(const SplinelayInterval& From, FSplinelayInterval& Out, const FPresetAssets& Preset);
void Take(const SplinelayPieceKey& From, FSplinelayPieceKey& Out, const FPresetAssets& Preset);
void Take(SplinelayHandle From, TObjectPtr<UMaterialInterface>& Out, const FPresetAssets& Preset);
void Take(SplinelayHandle From, TSubclassOf<AActor>& Out, const FPresetAssets& Preset);
void Take(SplinelayGroundOn From, FSplinelayGroundOn& Out, const FPresetAssets& Preset);
void Take(uint32 From, TArray<TEnumAsByte<EObjectTypeQuery>>& Out, const FPresetAssets& Preset);
void Take(const SplinelayStation& From, FSplinelayStation& Out, const FPresetAssets& Preset);
void Take(const host::Range& From, FSplinelayRange& Out, const FPresetAssets& Preset);
void Take(const host::Names& From, TArray<FString>& Out, const FPresetAssets& Preset);

SplinelayPieceKey ReadPieceKey(const FSplinelayPieceKey& From);
FSplinelayPieceKey WritePieceKey(const SplinelayPieceKey& From);

/** Gives the code point that a tag starts with, and how many it has. */
std::pair<uint32, int32> DecodeTag(const FString& Tag);
} // namespace Splinelay
