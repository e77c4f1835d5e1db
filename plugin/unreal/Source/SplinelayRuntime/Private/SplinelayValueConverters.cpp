#include "SplinelayValueConverters.h"

#include "CollisionQueryParams.h"
#include "Materials/MaterialInterface.h"
#include "SplinelayAssets.h"
#include "SplinelayConvert.h"

namespace Splinelay
{
std::pair<uint32, int32> DecodeTag(const FString& Tag)
{
	uint32 First = 0;
	int32 Count = 0;
	for (const char Letter : ToLibrary(Tag))
	{
		const uint32 Byte = static_cast<uint8>(Letter);
		const bool bContinues = (Byte & 0xC0) == 0x80;
		Count += bContinues ? 0 : 1;
		if (Count == 1)
		{
			const uint32 LeadBits = Byte >= 0xF0 ? 0x07 : Byte >= 0xE0 ? 0x0F : Byte >= 0xC0 ? 0x1F : 0x7F;
			First = bContinues ? (First << 6) | (Byte & 0x3F) : Byte & LeadBits;
		}
	}
	return {First, Count};
}

/** Gives a code point in UTF-8, and nothing for zero. */
static std::string EncodeTag(uint32 Tag)
{
	constexpr uint32 Leads[] = {0x00, 0xC0, 0xE0, 0xF0};
	const uint32 Following = Tag < 0x80 ? 0 : Tag < 0x800 ? 1 : Tag < 0x10000 ? 2 : 3;
	std::string Text(Tag != 0 ? 1 : 0, static_cast<char>(Leads[Following] | (Tag >> (6 * Following))));
	for (uint32 Left = Following; Left-- > 0;)
	{
		Text += static_cast<char>(0x80 | ((Tag >> (6 * Left)) & 0x3F));
	}
	return Text;
}

FSplinelayPieceKey WritePieceKey(const SplinelayPieceKey& From)
{
	FSplinelayPieceKey Key;
	Key.LayerId = static_cast<int64>(From.source_id);
	Key.bActorRow = From.source == SPLINELAY_SOURCE_ACTOR_ROW;
	Key.bFill = From.source == SPLINELAY_SOURCE_FILL;
	Key.Section = static_cast<int64>(From.section);
	Key.Role = static_cast<ESplinelayRole>(From.role);
	Key.Ordinal = static_cast<int32>(From.ordinal);
	return Key;
}

SplinelayPieceKey ReadPieceKey(const FSplinelayPieceKey& From)
{
	SplinelayPieceKey Out{};
	Out.source_id = static_cast<uint64>(From.LayerId);
	Out.source = From.bActorRow ? SPLINELAY_SOURCE_ACTOR_ROW
		: From.bFill			? SPLINELAY_SOURCE_FILL
								: SPLINELAY_SOURCE_LAYER;
	Out.section = static_cast<uint64>(From.Section);
	Out.role = static_cast<SplinelayRole>(From.Role);
	Out.ordinal = static_cast<uint32>(FMath::Max(From.Ordinal, 0));
	return Out;
}

void Give(int32 From, uint32& Out, FSplinelayAssets& /*Assets*/)
{
	// A Blueprint can get past a clamp. Zero is then refused or harmless, where a wrapped number would be neither.
	Out = static_cast<uint32>(FMath::Max(From, 0));
}

void Give(const FString& From, std::string& Out, FSplinelayAssets& /*Assets*/)
{
	Out = ToLibrary(From);
}

void Give(const FName& From, std::string& Out, FSplinelayAssets& /*Assets*/)
{
	Out = From == NAME_None ? std::string() : ToLibrary(From.ToString());
}

void Give(const FString& From, uint32& Out, FSplinelayAssets& /*Assets*/)
{
	Out = DecodeTag(From).first;
}

void Give(const FVector& From, SplinelayVec3& Out, FSplinelayAssets& /*Assets*/)
{
	Out = ToLibrary(From);
}

void Give(const FVector2D& From, SplinelayProfileVec& Out, FSplinelayAssets& /*Assets*/)
{
	Out = {From.X, From.Y};
}

void Give(const FVector2D& From, SplinelayVec2& Out, FSplinelayAssets& /*Assets*/)
{
	Out = {From.X, From.Y};
}

void Give(const FRotator& From, SplinelayRotation& Out, FSplinelayAssets& /*Assets*/)
{
	Out = ToLibrary(From);
}

void Give(const FSplinelayInterval& From, SplinelayInterval& Out, FSplinelayAssets& /*Assets*/)
{
	Out = {From.From, From.To};
}

void Give(const FSplinelayPieceKey& From, SplinelayPieceKey& Out, FSplinelayAssets& /*Assets*/)
{
	Out = ReadPieceKey(From);
}

void Give(const TObjectPtr<UMaterialInterface>& From, SplinelayHandle& Out, FSplinelayAssets& Assets)
{
	Out = Assets.Add(From.Get());
}

void Give(const TSubclassOf<AActor>& From, SplinelayHandle& Out, FSplinelayAssets& Assets)
{
	Out = Assets.Add(From.Get());
}

void Give(const FSplinelayGroundOn& From, SplinelayGroundOn& Out, FSplinelayAssets& /*Assets*/)
{
	Out = (From.bTerrain ? SPLINELAY_GROUND_ON_TERRAIN : 0) | (From.bProps ? SPLINELAY_GROUND_ON_PROPS : 0) |
		(From.bLayers ? SPLINELAY_GROUND_ON_LAYERS : 0) | (From.bSplines ? SPLINELAY_GROUND_ON_SPLINES : 0);
}

void Give(const TArray<TEnumAsByte<EObjectTypeQuery>>& From, uint32& Out, FSplinelayAssets& /*Assets*/)
{
	Out = static_cast<uint32>(FCollisionObjectQueryParams(From).ObjectTypesToQuery);
}

void Give(const FSplinelayStation& From, SplinelayStation& Out, FSplinelayAssets& /*Assets*/)
{
	Out.kind = static_cast<SplinelayStationKind>(From.Kind);
	Out.value = From.Kind == ESplinelayStationKind::Percent ? From.Percent : From.Distance;
	Out.point = static_cast<uint64>(From.PointId);
	Out.position = ToLibrary(From.Position);
}

void Give(const FSplinelayRange& From, host::Range& Out, FSplinelayAssets& Assets)
{
	Give(From.Begin, Out.begin, Assets);
	Give(From.EndKind, Out.end_kind, Assets);
	Out.length = From.EndKind == ESplinelayRangeEnd::Percent ? From.Percent : From.Length;
	Give(From.To, Out.to, Assets);
}

void Give(const TArray<FString>& From, host::Names& Out, FSplinelayAssets& /*Assets*/)
{
	for (const FString& Name : From)
	{
		Out.list.push_back(ToLibrary(Name));
	}
}

void Take(const host::Names& From, TArray<FString>& Out, const FPresetAssets& /*Preset*/)
{
	Out.Reset();
	for (const std::string& Name : From.list)
	{
		Out.Add(ToUnreal(Name));
	}
}

void Take(uint32 From, int32& Out, const FPresetAssets& /*Preset*/)
{
	// A count that the property cannot hold must not wrap to a negative one.
	Out = static_cast<int32>(FMath::Min<uint32>(From, MAX_int32));
}

void Take(const std::string& From, FString& Out, const FPresetAssets& /*Preset*/)
{
	Out = ToUnreal(From);
}

void Take(const std::string& From, FName& Out, const FPresetAssets& /*Preset*/)
{
	Out = From.empty() ? FName() : FName(*ToUnreal(From));
}

void Take(uint32 From, FString& Out, const FPresetAssets& /*Preset*/)
{
	Out = ToUnreal(EncodeTag(From));
}

void Take(const SplinelayVec3& From, FVector& Out, const FPresetAssets& /*Preset*/)
{
	Out = ToUnreal(From);
}

void Take(const SplinelayProfileVec& From, FVector2D& Out, const FPresetAssets& /*Preset*/)
{
	Out = FVector2D(From.side, From.up);
}

void Take(const SplinelayVec2& From, FVector2D& Out, const FPresetAssets& /*Preset*/)
{
	Out = FVector2D(From.x, From.y);
}

void Take(const SplinelayRotation& From, FRotator& Out, const FPresetAssets& /*Preset*/)
{
	Out = FRotator(From.pitch, From.yaw, From.roll);
}

void Take(const SplinelayInterval& From, FSplinelayInterval& Out, const FPresetAssets& /*Preset*/)
{
	Out = FSplinelayInterval(From.from, From.to);
}

void Take(const SplinelayPieceKey& From, FSplinelayPieceKey& Out, const FPresetAssets& /*Preset*/)
{
	Out = WritePieceKey(From);
}

void Take(SplinelayHandle From, TObjectPtr<UMaterialInterface>& Out, const FPresetAssets& Preset)
{
	Out = Preset.Materials.FindRef(From);
}

void Take(SplinelayHandle From, TSubclassOf<AActor>& Out, const FPresetAssets& Preset)
{
	Out = Preset.Classes.FindRef(From);
}

void Take(SplinelayGroundOn From, FSplinelayGroundOn& Out, const FPresetAssets& /*Preset*/)
{
	Out.bTerrain = (From & SPLINELAY_GROUND_ON_TERRAIN) != 0;
	Out.bProps = (From & SPLINELAY_GROUND_ON_PROPS) != 0;
	Out.bLayers = (From & SPLINELAY_GROUND_ON_LAYERS) != 0;
	Out.bSplines = (From & SPLINELAY_GROUND_ON_SPLINES) != 0;
}

void Take(uint32 From, TArray<TEnumAsByte<EObjectTypeQuery>>& Out, const FPresetAssets& /*Preset*/)
{
	for (uint32 Channel = 0; Channel < 32; ++Channel)
	{
		if (((From >> Channel) & 1) != 0)
		{
			Out.Add(UEngineTypes::ConvertToObjectType(static_cast<ECollisionChannel>(Channel)));
		}
	}
	// Another engine's mask may name channels that are no object types here.
	Out.RemoveAll([](EObjectTypeQuery Type) { return Type == ObjectTypeQuery_MAX; });
}

void Take(const SplinelayStation& From, FSplinelayStation& Out, const FPresetAssets& Preset)
{
	Take(From.kind, Out.Kind, Preset);
	Take(From.position, Out.Position, Preset);
	Take(From.value, From.kind == SPLINELAY_STATION_KIND_PERCENT ? Out.Percent : Out.Distance, Preset);
	Out.PointId = From.kind == SPLINELAY_STATION_KIND_POINT ? static_cast<int64>(From.point) : Out.PointId;
}

void Take(const host::Range& From, FSplinelayRange& Out, const FPresetAssets& Preset)
{
	Take(From.begin, Out.Begin, Preset);
	Take(From.end_kind, Out.EndKind, Preset);
	Take(From.to, Out.To, Preset);
	Take(From.length, From.end_kind == SPLINELAY_RANGE_END_PERCENT ? Out.Percent : Out.Length, Preset);
}
} // namespace Splinelay
