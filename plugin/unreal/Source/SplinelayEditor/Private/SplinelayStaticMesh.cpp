#include "SplinelayStaticMesh.h"

#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "MeshDescription.h"
#include "PhysicsEngine/BodySetup.h"
#include "StaticMeshAttributes.h"

namespace Splinelay
{
static int32 FindOrAddSlot(TArray<FStaticMaterial>& Slots, UMaterialInterface* Material)
{
	const int32 Found = Slots.IndexOfByPredicate(
		[Material](const FStaticMaterial& Slot) { return Slot.MaterialInterface == Material; });
	if (Found != INDEX_NONE)
	{
		return Found;
	}
	// Numbered, as two materials may have one name.
	const FName Name(*FString::Printf(TEXT("%s_Slot%d"), *GetNameSafe(Material), Slots.Num()));
	return Slots.Add(FStaticMaterial(Material, Name, Name));
}

static int32 CountUVSets(const FSplinelayMeshLOD& LOD)
{
	int32 Count = 1;
	for (const FSplinelayMeshSection& Section : LOD)
	{
		while (Count < FSplinelayMeshSection::MaxUVSets && !Section.UVs[Count].IsEmpty())
		{
			++Count;
		}
	}
	return Count;
}

static void AddSection(FMeshDescription& Description, const FSplinelayMeshSection& Section, FPolygonGroupID Group)
{
	FStaticMeshAttributes Attributes(Description);
	TVertexAttributesRef<FVector3f> Positions = Attributes.GetVertexPositions();
	TVertexInstanceAttributesRef<FVector3f> Normals = Attributes.GetVertexInstanceNormals();
	TVertexInstanceAttributesRef<FVector3f> Tangents = Attributes.GetVertexInstanceTangents();
	TVertexInstanceAttributesRef<float> Signs = Attributes.GetVertexInstanceBinormalSigns();
	TVertexInstanceAttributesRef<FVector4f> Colors = Attributes.GetVertexInstanceColors();
	TVertexInstanceAttributesRef<FVector2f> UVs = Attributes.GetVertexInstanceUVs();

	TArray<FVertexInstanceID> Corners;
	for (int32 Index = 0; Index < Section.Positions.Num(); ++Index)
	{
		const FVertexID Vertex = Description.CreateVertex();
		const FVertexInstanceID Corner = Description.CreateVertexInstance(Vertex);
		Corners.Add(Corner);
		Positions[Vertex] = FVector3f(Section.Positions[Index]);
		Normals[Corner] = FVector3f(Section.Normals[Index]);
		Tangents[Corner] = FVector3f(Section.Tangents[Index].TangentX);
		Signs[Corner] = Section.Tangents[Index].bFlipTangentY ? -1.0f : 1.0f;
		// The build encodes these as sRGB again.
		Colors[Corner] = FVector4f(FLinearColor(Section.Colors.IsEmpty() ? FColor::White : Section.Colors[Index]));
		for (int32 Set = 0; Set < FSplinelayMeshSection::MaxUVSets && !Section.UVs[Set].IsEmpty(); ++Set)
		{
			UVs.Set(Corner, Set, FVector2f(Section.UVs[Set][Index]));
		}
	}
	for (int32 First = 0; First < Section.Indices.Num(); First += 3)
	{
		const FVertexInstanceID Triangle[] = {
			Corners[Section.Indices[First]], Corners[Section.Indices[First + 1]], Corners[Section.Indices[First + 2]]};
		// A mesh description asserts on a triangle that repeats a vertex.
		if (Triangle[0] != Triangle[1] && Triangle[1] != Triangle[2] && Triangle[2] != Triangle[0])
		{
			Description.CreateTriangle(Group, MakeArrayView(Triangle));
		}
	}
}

static void AddLOD(UStaticMesh& Mesh, int32 LODIndex, const FSplinelayMeshLOD& LOD)
{
	const int32 UVSetCount = CountUVSets(LOD);
	FMeshBuildSettings& Build = Mesh.AddSourceModel().BuildSettings;
	Build.bRecomputeNormals = false;
	Build.bRecomputeTangents = false;
	// A loft's U and custom data can be far above 1.
	Build.bUseFullPrecisionUVs = true;
	// The pieces' own lightmap UVs lie on top of each other.
	Build.bGenerateLightmapUVs = true;
	Build.DstLightmapIndex = Mesh.GetLightMapCoordinateIndex();
	// A smaller lightmap than the one they were packed for would bleed between them.
	Mesh.SetLightMapResolution(Build.MinLightmapResolution);

	FMeshDescription Description;
	FStaticMeshAttributes Attributes(Description);
	Attributes.Register();
	Attributes.GetVertexInstanceUVs().SetNumChannels(UVSetCount);

	TMap<int32, FPolygonGroupID> GroupOfSlot;
	for (const FSplinelayMeshSection& Section : LOD)
	{
		const int32 Slot = FindOrAddSlot(Mesh.GetStaticMaterials(), Section.Material);
		if (!GroupOfSlot.Contains(Slot))
		{
			const FPolygonGroupID Group = Description.CreatePolygonGroup();
			Attributes.GetPolygonGroupMaterialSlotNames()[Group] = Mesh.GetStaticMaterials()[Slot].MaterialSlotName;
			Mesh.GetSectionInfoMap().Set(LODIndex, GroupOfSlot.Num(), FMeshSectionInfo(Slot));
			GroupOfSlot.Add(Slot, Group);
		}
		AddSection(Description, Section, GroupOfSlot.FindRef(Slot));
	}
	Mesh.CreateMeshDescription(LODIndex, MoveTemp(Description));
	Mesh.CommitMeshDescription(LODIndex);
}

void FillStaticMesh(UStaticMesh& Mesh, const TArray<FSplinelayMeshLOD>& LODs)
{
	Mesh.SetLightMapCoordinateIndex(CountUVSets(LODs[0]));
	for (int32 LODIndex = 0; LODIndex < LODs.Num(); ++LODIndex)
	{
		AddLOD(Mesh, LODIndex, LODs[LODIndex]);
	}
	Mesh.CreateBodySetup();
	Mesh.GetBodySetup()->CollisionTraceFlag = CTF_UseComplexAsSimple;
	Mesh.PostEditChange();
}
} // namespace Splinelay
