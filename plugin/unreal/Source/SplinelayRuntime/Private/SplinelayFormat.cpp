// Marks each saved level and asset with the plugin's format. Unreal refuses to load one whose format is newer.
#include "Serialization/CustomVersion.h"
#include "SplinelayActor.h"
#include "SplinelayJunctionActor.h"
#include "SplinelayMapActor.h"
#include "SplinelayPreset.h"
#include "SplinelaySceneActor.h"

namespace Splinelay
{
/** Raise it in a release whose saved properties an earlier one would misread. The GUID never changes. */
constexpr int32 NewestFormat = 2;
static const FGuid FormatGuid(0x7A3C51E2, 0x0B9D4F68, 0xA4E1C7D3, 0x5F20968B);
static const FCustomVersionRegistration FormatRegistration(FormatGuid, NewestFormat, TEXT("Splinelay"));

/** Unreal saves only what differs from a default, so what was saved in format 1 gets that format's defaults back. */
template <typename Style> static void Migrate(const FArchive& Archive, Style& Loaded)
{
	if (!Archive.IsLoading() || Archive.CustomVer(FormatGuid) >= 2)
	{
		return;
	}
	for (FSplinelayLayer& Layer : Loaded.MeshLayers)
	{
		Layer.Ground.bFollowSlope = false;
	}
	for (FSplinelayActorRow& Row : Loaded.ActorRows)
	{
		Row.bTurnUpright = false;
	}
}
} // namespace Splinelay

void ASplinelayActor::Serialize(FArchive& Archive)
{
	Archive.UsingCustomVersion(Splinelay::FormatGuid);
	Super::Serialize(Archive);
	Splinelay::Migrate(Archive, *this);
}

void ASplinelayJunctionActor::Serialize(FArchive& Archive)
{
	Archive.UsingCustomVersion(Splinelay::FormatGuid);
	Super::Serialize(Archive);
}

void ASplinelayMapActor::Serialize(FArchive& Archive)
{
	Archive.UsingCustomVersion(Splinelay::FormatGuid);
	Super::Serialize(Archive);
}

void ASplinelaySceneActor::Serialize(FArchive& Archive)
{
	Archive.UsingCustomVersion(Splinelay::FormatGuid);
	Super::Serialize(Archive);
}

void USplinelayPreset::Serialize(FArchive& Archive)
{
	Archive.UsingCustomVersion(Splinelay::FormatGuid);
	Super::Serialize(Archive);
	Splinelay::Migrate(Archive, *this);
}
