#pragma once

#include "CoreMinimal.h"
#include "SplinelayFoot.h"
#include "SplinelayLayer.h"
#include "UObject/WeakObjectPtr.h"
#include "splinelay/host/objects.h"

#include <map>
#include <set>

class UStaticMesh;

/** How much of a static mesh the library is given. */
enum class ESplinelayTriangles : uint8
{
	BoundsOnly,
	/** Its bounds, and one triangle that stands on the ground as it does. */
	Foot,
	FirstLOD,
	AllLODs,
	/** All LODs, or of a Nanite mesh the triangles that were imported. Only the editor has those. */
	Source,
};

/** A static mesh, and how it becomes a piece. */
struct FSplinelayMeshSource
{
	UStaticMesh* Mesh;
	FVector Scale;
	ESplinelayAxis ForwardAxis;
	ESplinelayPivot Pivot;
};

/**
 * Turns assets into the library's handles and back. Handles are hashes of paths, and so are the same after a load.
 * It keeps no asset alive: the actor's settings do.
 */
class FSplinelayAssets
{
public:
	SplinelayHandle Add(UObject* Asset);
	/** Gives the user handle of a layer or loft, so that a change to either of these makes new components. */
	SplinelayHandle Add(const FSplinelayTemplate& Template, const FSplinelayComponentSettings& Settings);
	/** Copies a mesh into the library, or returns the copy that it made before. */
	splinelay::host::Mesh AddMesh(
		const FSplinelayMeshSource& Source, ESplinelayTriangles Triangles, splinelay::host::Status& OutStatus);
	/** Drops the copies that AddMesh has not returned since the last call. */
	void DropUnusedMeshes();
	void DropMeshes();
	/** Gives the feet of the meshes that were kept by the last DropUnusedMeshes. */
	FSplinelaySavedFeet ListFeet() const;

	/** A mesh whose triangles cannot be read takes its foot from here. */
	const FSplinelaySavedFeet* SavedFeet = nullptr;

	template <typename AssetType> AssetType* Find(SplinelayHandle Handle) const
	{
		return Cast<AssetType>(FindAsset(Handle));
	}
	/** The subclass that a template gives for one of our component types, or null. */
	template <typename ComponentType> UClass* FindTemplate(SplinelayHandle Template) const
	{
		return Find<UClass>(GetClassHandle(Template, ComponentType::StaticClass()));
	}
	template <typename ComponentType> UClass* FindClass(SplinelayHandle Template) const
	{
		UClass* Class = FindTemplate<ComponentType>(Template);
		return Class ? Class : ComponentType::StaticClass();
	}
	FSplinelayComponentSettings FindComponentSettings(SplinelayHandle UserHandle) const;
	/** Of all the assets that were added. */
	const std::set<SplinelayHandle>& GetHandles() const
	{
		return Handles;
	}
	FTransform GetMeshToPiece(SplinelayHandle Mesh) const
	{
		return MeshToPiece.FindRef(Mesh);
	}

private:
	/** Component settings whose assets are held by handle, since those may be collected. */
	struct FHeldSettings
	{
		FSplinelayComponentSettings Plain;
		SplinelayHandle PhysicalMaterial = 0;
		std::vector<SplinelayHandle> VirtualTextures;
	};

	static SplinelayHandle GetClassHandle(SplinelayHandle Template, const UClass* Base);
	/** A junction's surface may have a material that only another road or a junction actor has added. */
	static TMap<uint64, TWeakObjectPtr<UObject>>& GetSharedMaterials();

	UObject* FindAsset(SplinelayHandle Handle) const;
	/** Gives the part that has the foot of a mesh which has no parts yet, or none if its foot is unknown. */
	std::vector<splinelay::host::MeshPart> AddFoot(const UStaticMesh& Asset, const splinelay::host::MeshDef& Def);

	TMap<uint64, TWeakObjectPtr<UObject>> Objects;
	std::set<SplinelayHandle> Handles;
	TMap<uint64, FHeldSettings> ComponentSettings;
	TMap<uint64, FTransform> MeshToPiece;
	std::map<SplinelayHandle, Splinelay::FFoot> Feet;
	std::set<SplinelayHandle> UsedFeet;
	TMap<uint64, splinelay::host::Mesh> Meshes;
	TMap<uint64, splinelay::host::Mesh> OlderMeshes;
};
