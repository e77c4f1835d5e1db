#pragma once

#include "CoreMinimal.h"
#include "splinelay/host/objects.h"

#include <deque>
#include <type_traits>

class UStaticMesh;
struct FStaticMeshLODResources;
struct FStaticMeshSection;

/** Unpacks a static mesh's render data for the library. */
class FSplinelayMeshReader
{
public:
	/** A cooked mesh keeps its triangles only if it allows CPU access. */
	static bool CanRead(const UStaticMesh& Mesh);

	/** The parts point into this reader. */
	std::vector<splinelay::host::MeshPart> Read(const UStaticMesh& Mesh, bool bAllLODs);

	/** A static mesh may have eight UV channels. The library takes as many of them as a procedural mesh can show. */
	static constexpr uint32 MaxUVSets = std::extent_v<decltype(SplinelayMeshPart::uv_sets)>;

private:
	struct FVertex
	{
		float Position[3];
		float Normal[3];
		float Tangent[4];
		float Color[4];
		float UVs[MaxUVSets][2];
	};

	struct FBuffers
	{
		std::vector<FVertex> Vertices;
		std::vector<uint32> Indices;
	};

	static FVertex ReadVertex(const FStaticMeshLODResources& LOD, uint32 Index);
	splinelay::host::MeshPart ReadSection(const FStaticMeshLODResources& LOD, const FStaticMeshSection& Section);

	std::deque<FBuffers> Buffers;
};
