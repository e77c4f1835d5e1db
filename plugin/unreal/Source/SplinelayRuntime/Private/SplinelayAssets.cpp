#include "SplinelayAssets.h"

#include "Engine/StaticMesh.h"
#include "Materials/MaterialInterface.h"
#include "PhysicalMaterials/PhysicalMaterial.h"
#include "SplinelayConvert.h"
#include "SplinelayHulls.h"
#include "SplinelayMeshReader.h"
#include "SplinelayModule.h"
#include "VT/RuntimeVirtualTexture.h"
#include "splinelay/host/hash.h"

#include <iterator>

using FSplinelayHash = splinelay::host::Hash;

SplinelayHandle FSplinelayAssets::Add(UObject* Asset)
{
	if (!Asset)
	{
		return 0;
	}
	const SplinelayHandle Handle = FSplinelayHash().add_all(Splinelay::ToLibrary(Asset->GetPathName())).value();
	Objects.Add(Handle, Asset);
	Handles.insert(Handle);
	if (Cast<UMaterialInterface>(Asset))
	{
		GetSharedMaterials().Add(Handle, Asset);
	}
	return Handle;
}

TMap<uint64, TWeakObjectPtr<UObject>>& FSplinelayAssets::GetSharedMaterials()
{
	static TMap<uint64, TWeakObjectPtr<UObject>> Materials;
	return Materials;
}

UObject* FSplinelayAssets::FindAsset(SplinelayHandle Handle) const
{
	UObject* Own = Objects.FindRef(Handle).Get();
	return Own ? Own : GetSharedMaterials().FindRef(Handle).Get();
}

SplinelayHandle FSplinelayAssets::Add(const FSplinelayTemplate& Template, const FSplinelayComponentSettings& Settings)
{
	FHeldSettings Held{Settings, Add(Settings.PhysicalMaterial.Get()), {}};
	Held.Plain.PhysicalMaterial = nullptr;
	Held.Plain.VirtualTextures.Empty();
	for (const TObjectPtr<URuntimeVirtualTexture>& Texture : Settings.VirtualTextures)
	{
		if (Texture)
		{
			Held.VirtualTextures.push_back(Add(Texture.Get()));
		}
	}

	FSplinelayHash Hash;
	Hash.add(Add(Template.Instances.Get()), Add(Template.Segment.Get()), Add(Template.Chunk.Get()));
	// Empty settings are left out, so that components which were saved without any stay right.
	const bool bHasSettings = Settings.CollisionProfile.Name != NAME_None || Held.PhysicalMaterial != 0 ||
		Settings.Navigation != ESplinelayNavigation::Default || !Held.VirtualTextures.empty();
	if (bHasSettings)
	{
		Hash.add_all(Splinelay::ToLibrary(Settings.CollisionProfile.Name.ToString())).add_all(Held.VirtualTextures);
		Hash.add(Held.PhysicalMaterial, Settings.Navigation, Settings.DrawInMainPass);
		ComponentSettings.Add(Hash.value(), Held);
	}
	const SplinelayHandle Handle = Hash.value();
	Objects.Add(GetClassHandle(Handle, USplinelayInstancesComponent::StaticClass()), Template.Instances.Get());
	Objects.Add(GetClassHandle(Handle, USplinelaySegmentComponent::StaticClass()), Template.Segment.Get());
	Objects.Add(GetClassHandle(Handle, USplinelayChunkComponent::StaticClass()), Template.Chunk.Get());
	return Handle;
}

FSplinelayComponentSettings FSplinelayAssets::FindComponentSettings(SplinelayHandle UserHandle) const
{
	const FHeldSettings Held = ComponentSettings.FindRef(UserHandle);
	FSplinelayComponentSettings Settings = Held.Plain;
	Settings.PhysicalMaterial = Find<UPhysicalMaterial>(Held.PhysicalMaterial);
	for (const SplinelayHandle Texture : Held.VirtualTextures)
	{
		Settings.VirtualTextures.Add(Find<URuntimeVirtualTexture>(Texture));
	}
	return Settings;
}

SplinelayHandle FSplinelayAssets::GetClassHandle(SplinelayHandle Template, const UClass* Base)
{
	return FSplinelayHash().add(Template, reinterpret_cast<UPTRINT>(Base)).value();
}

splinelay::host::Mesh FSplinelayAssets::AddMesh(
	const FSplinelayMeshSource& Source, ESplinelayTriangles Triangles, splinelay::host::Status& OutStatus)
{
	UStaticMesh* Asset = Source.Mesh;
	// A spline mesh component bends these same bounds.
	const FBox Box = Asset->GetBoundingBox();
	const SplinelayBounds Bounds{Splinelay::ToLibrary(Box.Min), Splinelay::ToLibrary(Box.Max)};

	splinelay::host::MeshDef Def;
	Def.forward = static_cast<SplinelayAxis>(Source.ForwardAxis);
	Def.pivot = static_cast<SplinelayPivot>(Source.Pivot);
	Def.scale = Splinelay::ToLibrary(Source.Scale);
	Def.bounds = Bounds;
	Def.handle = FSplinelayHash().add(Add(Asset), Def.forward, Def.pivot, Def.scale, Bounds).value();
	Objects.Add(Def.handle, Asset);

	// Building a mesh again, as a reimport does, replaces its render data.
	FSplinelayHash Version;
	Version.add(Def.handle, Triangles, reinterpret_cast<UPTRINT>(Asset->GetRenderData()));
	for (const FStaticMaterial& Slot : Asset->GetStaticMaterials())
	{
		Def.slots.push_back({Splinelay::ToLibrary(Slot.MaterialSlotName.ToString()), Add(Slot.MaterialInterface)});
		Version.add_all(Def.slots.back().name).add(Def.slots.back().material);
	}

	const bool bIsWhole = Triangles != ESplinelayTriangles::BoundsOnly && Triangles != ESplinelayTriangles::Foot;
	const std::vector<std::vector<float>> Hulls =
		bIsWhole ? Splinelay::ReadHulls(*Asset) : std::vector<std::vector<float>>();
	for (const std::vector<float>& Floats : Hulls)
	{
		splinelay::host::MeshHull Hull;
		Hull.positions.data = Floats.data();
		Hull.vertex_count = static_cast<uint32>(Floats.size() / 3);
		Def.hulls.push_back(Hull);
		Version.add_all(Floats);
	}

	splinelay::host::Mesh& Copy = Meshes.FindOrAdd(Version.value());
	if (!Copy)
	{
		Copy = OlderMeshes.FindRef(Version.value());
	}
	if (!Copy)
	{
		FSplinelayMeshReader Reader;
#if WITH_EDITOR
		if (Triangles == ESplinelayTriangles::Source && FSplinelayMeshReader::IsNanite(*Asset))
		{
			Def.parts = Reader.ReadSource(*Asset);
		}
#endif
		if (Triangles == ESplinelayTriangles::Foot)
		{
			Def.parts = AddFoot(*Asset, Def);
		}
		if (bIsWhole && Def.parts.empty())
		{
			Def.parts = Reader.Read(*Asset, Triangles != ESplinelayTriangles::FirstLOD);
		}
		Copy = splinelay::host::Mesh::create(FSplinelayRuntimeModule::Get().GetLibraryWorld(), Def, OutStatus);
		MeshToPiece.Add(Def.handle, Splinelay::ToUnreal(Copy.to_piece()));
	}
	if (Triangles == ESplinelayTriangles::Foot)
	{
		UsedFeet.insert(Def.handle);
	}
	return Copy;
}

std::vector<splinelay::host::MeshPart> FSplinelayAssets::AddFoot(
	const UStaticMesh& Asset, const splinelay::host::MeshDef& Def)
{
	std::optional<Splinelay::FFoot> Foot = SavedFeet ? Splinelay::FindSavedFoot(*SavedFeet, Def.handle) : std::nullopt;
	if (FSplinelayMeshReader::CanRead(Asset))
	{
		// An error shows when the mesh itself is made.
		splinelay::host::Status Unused;
		const auto Bare = splinelay::host::Mesh::create(FSplinelayRuntimeModule::Get().GetLibraryWorld(), Def, Unused);
		FSplinelayMeshReader Reader;
		Foot = Splinelay::FindFoot(Reader.Read(Asset, /*bAllLODs=*/false), Splinelay::ToUnreal(Bare.to_piece()));
	}
	if (!Foot)
	{
		return {};
	}
	return {Splinelay::MakeFootPart(Feet[Def.handle] = *Foot)};
}

FSplinelaySavedFeet FSplinelayAssets::ListFeet() const
{
	FSplinelaySavedFeet List;
	for (const auto& [Mesh, Foot] : Feet)
	{
		List.Meshes.Add(static_cast<int64>(Mesh));
		List.Corners.Append(Foot.data(), static_cast<int32>(Foot.size()));
	}
	return List;
}

void FSplinelayAssets::DropUnusedMeshes()
{
	for (auto Entry = Feet.begin(); Entry != Feet.end();)
	{
		Entry = UsedFeet.count(Entry->first) != 0 ? std::next(Entry) : Feet.erase(Entry);
	}
	UsedFeet.clear();
	OlderMeshes = MoveTemp(Meshes);
	Meshes.Empty();
}

void FSplinelayAssets::DropMeshes()
{
	Meshes.Empty();
	OlderMeshes.Empty();
}
