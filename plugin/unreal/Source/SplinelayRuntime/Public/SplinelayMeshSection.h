#pragma once

#include "CoreMinimal.h"
#include "ProceduralMeshComponent.h"

class UMaterialInterface;

/** Baked triangles of one material. An attribute that the mesh lacks is empty. */
struct FSplinelayMeshSection
{
	/** Custom data, if there is any, takes the sets from this one on, with two floats in each. */
	static constexpr int32 FirstCustomUVSet = 2;
	static constexpr int32 MaxUVSets = 6;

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
