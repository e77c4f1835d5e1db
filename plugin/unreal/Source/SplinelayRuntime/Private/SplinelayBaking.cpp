#include "SplinelayBaking.h"

#include "Materials/MaterialInterface.h"
#include "SplinelayAssets.h"
#include "SplinelayConvert.h"
#include "SplinelayModule.h"

namespace Splinelay
{
template <size_t Width, typename ItemType, typename MakeType>
static void Unpack(const std::vector<float>& Floats, TArray<ItemType>& OutItems, MakeType Make)
{
	OutItems.Reserve(static_cast<int32>(Floats.size() / Width));
	for (size_t First = 0; First < Floats.size(); First += Width)
	{
		OutItems.Add(Make(&Floats[First]));
	}
}

FSplinelayMeshSection ToSection(const splinelay::host::Primitive& Primitive, const FVector& Origin)
{
	const auto ToVector = [](const float* Floats) { return FVector(Floats[0], Floats[1], Floats[2]); };
	FSplinelayMeshSection Section;
	Section.Indices.Reserve(static_cast<int32>(Primitive.indices.size()));
	for (const uint32 Index : Primitive.indices)
	{
		Section.Indices.Add(static_cast<int32>(Index));
	}
	Unpack<3>(Primitive.positions, Section.Positions, [&](const float* Floats) { return Origin + ToVector(Floats); });
	Unpack<3>(Primitive.normals, Section.Normals, ToVector);
	Unpack<4>(Primitive.tangents, Section.Tangents,
		[&](const float* Floats) { return FProcMeshTangent(ToVector(Floats), Floats[3] < 0.0f); });
	Unpack<4>(Primitive.colors, Section.Colors,
		[](const float* Floats) { return FLinearColor(Floats[0], Floats[1], Floats[2], Floats[3]).QuantizeRound(); });
	for (int32 Set = 0; Set < FSplinelayMeshSection::MaxUVSets; ++Set)
	{
		Unpack<2>(Primitive.uv_sets[Set], Section.UVs[Set],
			[](const float* Floats) { return FVector2D(Floats[0], Floats[1]); });
	}
	return Section;
}

TArray<FSplinelayMeshLOD> BakeMerged(
	splinelay::host::Input& Input, const FSplinelayAssets& Assets, splinelay::host::Status& OutStatus)
{
	const std::vector<splinelay::host::Chunk> Chunks =
		splinelay::host::bake_merged(FSplinelayRuntimeModule::Get().GetLibraryWorld(), Input, OutStatus);
	uint32 LODCount = 0;
	for (const splinelay::host::Chunk& Chunk : Chunks)
	{
		LODCount = FMath::Max(LODCount, Chunk.primitives.back().lod + 1);
	}

	TArray<FSplinelayMeshLOD> LODs;
	for (uint32 LODIndex = 0; LODIndex < LODCount; ++LODIndex)
	{
		FSplinelayMeshLOD& LOD = LODs.AddDefaulted_GetRef();
		for (const splinelay::host::Chunk& Chunk : Chunks)
		{
			// A mesh with fewer LODs than the others stays at its last.
			const uint32 Wanted = FMath::Min(LODIndex, Chunk.primitives.back().lod);
			for (const splinelay::host::Primitive& Primitive : Chunk.primitives)
			{
				if (Primitive.lod == Wanted)
				{
					LOD.Add(ToSection(Primitive, ToUnreal(Chunk.origin)));
					LOD.Last().Material = Assets.Find<UMaterialInterface>(Primitive.material);
				}
			}
		}
	}
	return LODs;
}
} // namespace Splinelay
