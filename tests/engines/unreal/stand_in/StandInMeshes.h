// Static mesh assets: their render data, collision and mesh descriptions.
#pragma once

#include "StandInObjects.h"

#include <array>

class UMaterialInterface : public UObject
{
public:
	STAND_IN_CLASS(UMaterialInterface)
};

namespace ECollisionEnabled
{
enum Type
{
	NoCollision,
	QueryOnly,
	PhysicsOnly,
	QueryAndPhysics
};
}
enum ECollisionResponse
{
	ECR_Ignore,
	ECR_Overlap,
	ECR_Block
};
enum ECollisionTraceFlag
{
	CTF_UseDefault,
	CTF_UseComplexAsSimple
};

/** One response for all channels. */
struct FCollisionResponseContainer
{
	ECollisionResponse StandInAll = ECR_Block;
};

struct UCollisionProfile
{
	static inline const FName CustomCollisionProfileName = "Custom";
};

struct FBodyInstance
{
	FName GetCollisionProfileName() const { return StandInProfile; }
	ECollisionChannel GetObjectType() const { return StandInObjectType; }
	const FCollisionResponseContainer& GetResponseToChannels() const { return StandInResponses; }

	FName StandInProfile = "BlockAll";
	ECollisionChannel StandInObjectType = ECC_WorldStatic;
	FCollisionResponseContainer StandInResponses;
	ECollisionEnabled::Type StandInEnabled = ECollisionEnabled::QueryAndPhysics;
};

struct FKShapeElem
{
	FTransform GetTransform() const { return StandInTransform; }
	FTransform StandInTransform;
};
struct FKConvexElem : FKShapeElem
{
	TArray<FVector> VertexData;
};
struct FKBoxElem : FKShapeElem
{
	float X, Y, Z;
};
struct FKSphereElem : FKShapeElem
{
	float Radius;
};
struct FKSphylElem : FKShapeElem
{
	float Radius, Length;
};

class UBodySetup : public UObject
{
public:
	struct
	{
		TArray<FKConvexElem> ConvexElems;
		TArray<FKBoxElem> BoxElems;
		TArray<FKSphereElem> SphereElems;
		TArray<FKSphylElem> SphylElems;
	} AggGeom;
	FBodyInstance DefaultInstance;
	TEnumAsByte<ECollisionTraceFlag> CollisionTraceFlag;
};

struct FPositionVertexBuffer
{
	TArray<FVector3f> StandInPositions;
	const FVector3f& VertexPosition(uint32 Index) const { return StandInPositions[static_cast<int32>(Index)]; }
};

struct FStaticMeshVertexBuffer
{
	static constexpr int32 StandInMostUVs = 8;

	TArray<FVector4f> StandInTangents, StandInNormals;
	TArray<TArray<FVector2f>> StandInUVs;

	uint32 GetNumTexCoords() const { return StandInUVs.Num(); }
	FVector4f VertexTangentX(uint32 Index) const { return StandInTangents[static_cast<int32>(Index)]; }
	FVector4f VertexTangentZ(uint32 Index) const { return StandInNormals[static_cast<int32>(Index)]; }
	FVector2f GetVertexUV(uint32 Index, uint32 Set) const
	{
		return StandInUVs[static_cast<int32>(Set)][static_cast<int32>(Index)];
	}
};

struct FColorVertexBuffer
{
	TArray<FColor> StandInColors;
	uint32 GetNumVertices() const { return StandInColors.Num(); }
	const FColor& VertexColor(uint32 Index) const { return StandInColors[static_cast<int32>(Index)]; }
};

struct FStaticMeshVertexBuffers
{
	FPositionVertexBuffer PositionVertexBuffer;
	FStaticMeshVertexBuffer StaticMeshVertexBuffer;
	FColorVertexBuffer ColorVertexBuffer;
};

using FIndexArrayView = TArray<uint32>;

struct FRawStaticIndexBuffer
{
	TArray<uint32> StandInIndices;
	FIndexArrayView GetArrayView() const { return StandInIndices; }
};

struct FStaticMeshSection
{
	int32 MaterialIndex = 0;
	uint32 FirstIndex = 0;
	uint32 NumTriangles = 0;
};

struct FStaticMeshLODResources
{
	FStaticMeshVertexBuffers VertexBuffers;
	FRawStaticIndexBuffer IndexBuffer;
	TArray<FStaticMeshSection> Sections;

	int32 GetNumVertices() const { return VertexBuffers.PositionVertexBuffer.StandInPositions.Num(); }
};

class FStaticMeshRenderData
{
public:
	TArray<FStaticMeshLODResources> LODResources;
	uint8 CurrentFirstLODIdx = 0;
};

struct FStaticMaterial
{
	FStaticMaterial(UMaterialInterface* Material, FName SlotName, FName ImportedSlotName)
		: MaterialInterface(Material), MaterialSlotName(SlotName)
	{
	}

	TObjectPtr<UMaterialInterface> MaterialInterface;
	FName MaterialSlotName;
};

namespace StandIn
{
template <int Kind> struct TElementID
{
	int32 Value = INDEX_NONE;
	bool operator==(const TElementID&) const = default;
};

template <typename ID, typename T> struct TAttributesRef
{
	/** By channel, then by element. */
	std::vector<std::map<int32, T>>* Channels;

	T& operator[](ID Element) const { return Channels->at(0)[Element.Value]; }
	void Set(ID Element, int32 Channel, const T& Value) const { Channels->at(Channel)[Element.Value] = Value; }
	void SetNumChannels(int32 Count) const { Channels->resize(Count); }
};
} // namespace StandIn

using FVertexID = StandIn::TElementID<0>;
using FVertexInstanceID = StandIn::TElementID<1>;
using FPolygonGroupID = StandIn::TElementID<2>;
template <typename T> using TVertexAttributesRef = StandIn::TAttributesRef<FVertexID, T>;
template <typename T> using TVertexInstanceAttributesRef = StandIn::TAttributesRef<FVertexInstanceID, T>;

struct FMeshDescription
{
	FVertexID CreateVertex() { return {StandInVertexCount++}; }
	FVertexInstanceID CreateVertexInstance(FVertexID Vertex) { return {StandInVertexOfInstance.Add(Vertex)}; }
	FPolygonGroupID CreatePolygonGroup() { return {StandInCorners.Add({})}; }
	void CreateTriangle(FPolygonGroupID Group, TArrayView<const FVertexInstanceID> Corners)
	{
		for (const FVertexInstanceID Corner : Corners)
		{
			StandInCorners[Group.Value].Add(Corner);
		}
	}

	int32 StandInVertexCount = 0;
	TArray<FVertexID> StandInVertexOfInstance;
	/** By polygon group. */
	TArray<TArray<FVertexInstanceID>> StandInCorners;
	std::vector<std::map<int32, FVector3f>> StandInPositions, StandInNormals, StandInTangents;
	std::vector<std::map<int32, float>> StandInSigns;
	std::vector<std::map<int32, FVector4f>> StandInColors;
	std::vector<std::map<int32, FVector2f>> StandInUVs;
	std::vector<std::map<int32, FName>> StandInSlotNames;
};

class FStaticMeshAttributes
{
public:
	explicit FStaticMeshAttributes(FMeshDescription& InMesh) : Mesh(InMesh) {}

	void Register()
	{
		[](auto&... Attributes) { (Attributes.resize(1), ...); }(Mesh.StandInPositions, Mesh.StandInNormals,
			Mesh.StandInTangents, Mesh.StandInSigns, Mesh.StandInColors, Mesh.StandInUVs, Mesh.StandInSlotNames);
	}
	TVertexAttributesRef<FVector3f> GetVertexPositions() { return {&Mesh.StandInPositions}; }
	TVertexInstanceAttributesRef<FVector3f> GetVertexInstanceNormals() { return {&Mesh.StandInNormals}; }
	TVertexInstanceAttributesRef<FVector3f> GetVertexInstanceTangents() { return {&Mesh.StandInTangents}; }
	TVertexInstanceAttributesRef<float> GetVertexInstanceBinormalSigns() { return {&Mesh.StandInSigns}; }
	TVertexInstanceAttributesRef<FVector4f> GetVertexInstanceColors() { return {&Mesh.StandInColors}; }
	TVertexInstanceAttributesRef<FVector2f> GetVertexInstanceUVs() { return {&Mesh.StandInUVs}; }
	StandIn::TAttributesRef<FPolygonGroupID, FName> GetPolygonGroupMaterialSlotNames()
	{
		return {&Mesh.StandInSlotNames};
	}

private:
	FMeshDescription& Mesh;
};

struct FMeshBuildSettings
{
	bool bRecomputeNormals = true;
	bool bRecomputeTangents = true;
	bool bGenerateLightmapUVs = true;
	bool bUseFullPrecisionUVs = false;
	int32 DstLightmapIndex = 1;
	int32 MinLightmapResolution = 64;
};

struct FStaticMeshSourceModel
{
	FMeshBuildSettings BuildSettings;
	FMeshDescription StandInDescription;
	bool bStandInCommitted = false;
};

struct FMeshSectionInfo
{
	explicit FMeshSectionInfo(int32 InMaterialIndex) : MaterialIndex(InMaterialIndex) {}
	int32 MaterialIndex;
};

struct FMeshSectionInfoMap
{
	std::map<std::pair<int32, int32>, int32> StandInSlots;
	void Set(int32 LODIndex, int32 SectionIndex, FMeshSectionInfo Info)
	{
		StandInSlots[{LODIndex, SectionIndex}] = Info.MaterialIndex;
	}
};

class UStaticMesh : public UObject
{
public:
	STAND_IN_CLASS(UStaticMesh)

	FBox GetBoundingBox() const { return StandInBounds; }
	const FStaticMeshRenderData* GetRenderData() const { return StandInRenderData.get(); }
	TArray<FStaticMaterial>& GetStaticMaterials() { return StandInSlots; }
	const TArray<FStaticMaterial>& GetStaticMaterials() const { return StandInSlots; }
	int32 GetMaterialIndex(FName SlotName) const
	{
		return StandInSlots.IndexOfByPredicate(
			[&](const FStaticMaterial& Slot) { return Slot.MaterialSlotName == SlotName; });
	}
	UBodySetup* GetBodySetup() const { return StandInBody; }
	void CreateBodySetup() { StandInBody = StandIn::Make<UBodySetup>(L"BodySetup", this); }
	int32 GetLightMapCoordinateIndex() const { return StandInLightMapIndex; }
	void SetLightMapCoordinateIndex(int32 Index) { StandInLightMapIndex = Index; }
	void SetLightMapResolution(int32 Resolution) { StandInLightMapResolution = Resolution; }
#if WITH_EDITOR
	FStaticMeshSourceModel& AddSourceModel() { return StandInModels.AddDefaulted_GetRef(); }
	FMeshDescription* CreateMeshDescription(int32 LODIndex, FMeshDescription Description)
	{
		return &(StandInModels[LODIndex].StandInDescription = std::move(Description));
	}
	void CommitMeshDescription(int32 LODIndex) { StandInModels[LODIndex].bStandInCommitted = true; }
	FMeshSectionInfoMap& GetSectionInfoMap() { return StandInSectionInfo; }
#endif

	bool bAllowCPUAccess = false;

	FBox StandInBounds;
	std::unique_ptr<FStaticMeshRenderData> StandInRenderData;
	TArray<FStaticMaterial> StandInSlots;
	UBodySetup* StandInBody = nullptr;
	int32 StandInLightMapIndex = 0;
	int32 StandInLightMapResolution = 4;
	TArray<FStaticMeshSourceModel> StandInModels;
	FMeshSectionInfoMap StandInSectionInfo;
};
