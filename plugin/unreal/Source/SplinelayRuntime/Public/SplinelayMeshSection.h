#pragma once

#include "CoreMinimal.h"
#include "ProceduralMeshComponent.h"

class UMaterialInterface;

/** Baked triangles of one material. An attribute that the mesh lacks is empty. */
struct FSplinelayMeshSection
{
	static constexpr int32 MaxUVSets = 4;

	UMaterialInterface* Material = nullptr;
	TArray<int32> Indices;
	TArray<FVector> Positions;
	TArray<FVector> Normals;
	TArray<FProcMeshTangent> Tangents;
	TArray<FColor> Colors;
	TArray<FVector2D> UVs[MaxUVSets];
};

/** One level of detail of a whole spline. Several sections may have the same material. */
using FSplinelayMeshLOD = TArray<FSplinelayMeshSection>;
