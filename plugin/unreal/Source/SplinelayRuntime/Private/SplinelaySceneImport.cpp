// Turns a scene file into actors and preset assets. All that can fail is done before the world is touched.
#include "SplinelaySceneFile.h"

#if WITH_EDITOR

#include "Components/SplineComponent.h"
#include "Engine/World.h"
#include "SplinelayActor.h"
#include "SplinelayConvert.h"
#include "SplinelayFiles.h"
#include "SplinelayJunctionActor.h"
#include "SplinelayLevel.h"
#include "SplinelayPresetExtras.h"
#include "SplinelayPresetFile.h"
#include "SplinelaySceneActor.h"
#include "SplinelaySceneGround.h"
#include "SplinelaySettings.h"
#include "SplinelayShapes.h"
#include "SplinelayState.h"

#include <algorithm>
#include <map>
#include <set>

namespace Splinelay
{
/** Puts each of Own in the place of its namesake, or else at the end. */
template <typename FromType, typename OutType>
static void TakeByName(const std::vector<FromType>& Own, TArray<OutType>& Out, const FPresetAssets& Assets)
{
	for (const FromType& From : Own)
	{
		OutType Entry;
		Take(From, Entry, Assets);
		const int32 Index =
			Out.IndexOfByPredicate([&From](const OutType& Other) { return ToLibrary(Other.Name) == From.name; });
		(Index != INDEX_NONE ? Out[Index] : Out.AddDefaulted_GetRef()) = Entry;
	}
}

/** A scatter's places come from its id, and overrides name entries by theirs. */
template <typename FromType, typename OutType>
static void TakeIds(const std::vector<FromType>& From, TArray<OutType>& Out)
{
	for (int32 Index = 0; Index < FMath::Min(Out.Num(), static_cast<int32>(From.size())); ++Index)
	{
		Out[Index].Id = static_cast<int64>(From[Index].id);
	}
}

/** Leaves out the meshes that only presets use, or nothing at all, which need no asset here. */
static host::Preset GetUsedAssets(const host::SceneFile& Scene)
{
	std::set<const SplinelayMesh*> Used;
	for (const host::Junction& Junction : Scene.network.junctions)
	{
		Used.insert(Junction.mesh.get());
	}
	for (const host::SceneSpline& Spline : Scene.splines)
	{
		for (const host::Override& Override : Spline.input.overrides)
		{
			Used.insert(Override.mesh.get());
		}
	}
	host::Preset Assets = Scene.assets;
	const auto IsUnused = [&Used](const host::PresetMesh& Named) { return Used.count(Named.mesh.get()) == 0; };
	Assets.meshes.erase(std::remove_if(Assets.meshes.begin(), Assets.meshes.end(), IsUnused), Assets.meshes.end());
	return Assets;
}
} // namespace Splinelay

class FSplinelaySceneImport
{
public:
	FSplinelaySceneImport(UWorld& InWorld, const FString& InFile) : World(InWorld), File(InFile)
	{
	}

	bool Read()
	{
		using namespace Splinelay;

		const std::optional<std::string> Bytes = LoadFile(File, Result.Messages);
		if (!Bytes)
		{
			return false;
		}
		const host::World& Library = FSplinelayRuntimeModule::Get().GetLibraryWorld();
		const std::string Name = ToLibrary(GetFullPath(File));
		const auto ReadLink = [this](const std::string& Path) { return LoadLinkedFile(File, Path); };
		host::Status Status;
		Scene = host::SceneFile::read(Library, *Bytes, Name, Status, ReadLink);
		if (const auto Terrain = Scene.lacks_ground() ? ReadTerrain(World) : nullptr)
		{
			const host::Level Level = host::Level::create(Library, Status);
			Status = Status.ok() ? LendBase(*Terrain, Level) : Status;
			Scene = Status.ok() ? host::SceneFile::read(Library, *Bytes, Name, Status, ReadLink, Level) : Scene;
		}

		// Each preset goes by way of its text, so that it is opened exactly as a preset file is.
		for (size_t Index = 0; Status.ok() && Index < Scene.presets.size(); ++Index)
		{
			FStyle& Style = Styles.emplace_back();
			Style.Text = Scene.presets[Index].preset.write(Status);
			Style.Read = Status.ok() ? host::Preset::read(Style.Text, Name, Status) : host::Preset();
		}
		if (Status.ok())
		{
			host::SceneFile Kept;
			Kept.ground = Scene.ground;
			Kept.assets = Scene.assets;
			Kept.carried = Scene.carried;
			KeptText = Kept.write(Library, Status);
		}
		if (!Status.ok())
		{
			Result.Messages.Add(ToUnreal(Status.message));
		}
		return Status.ok();
	}

	void Build(const Splinelay::FPresetMaker& MakePreset)
	{
		using namespace Splinelay;

		const host::Preset Used = GetUsedAssets(Scene);
		SpawnSceneActor(Used);
		for (size_t Index = 0; Index < Styles.size(); ++Index)
		{
			MakeAsset(Styles[Index], Scene.presets[Index].name, MakePreset);
		}

		// A new actor wakes the others, so none has its settings until all are there.
		TArray<TObjectPtr<AActor>> Junctions;
		for (const host::Junction& Junction : Scene.network.junctions)
		{
			Junctions.Add(SpawnJunction(Junction));
		}
		for (const host::SceneSpline& Spline : Scene.splines)
		{
			const std::string& Own = Spline.input.name;
			const std::string Name = Own.empty() ? "spline_" + std::to_string(Splines.size()) : Own;
			ASplinelayActor* Actor = Splines.emplace_back(Spawn<ASplinelayActor>(ToUnreal(Name)));
			// The ids of junctions and lanes come from this name.
			Actor->UniqueName = ToUnreal(Name);
			FSplinelayLevel::Get(&World).Add(*Actor);
			ByName.emplace(Name, Actor);
			Result.Actors.Add(Actor);
		}
		for (size_t Index = 0; Index < Splines.size(); ++Index)
		{
			ASplinelayActor& Actor = *Splines[Index];
			TakeStyle(Scene.splines[Index], Actor);
			TakePlacement(Scene.splines[Index].input, Actor);
			Actor.State.Reset();
		}
		for (ASplinelayActor* Actor : Splines)
		{
			Actor->Rebuild();
		}
		Result.Actors.Append(Junctions);
		Result.bSucceeded = true;
	}

	FSplinelaySceneResult Result;

private:
	struct FStyle
	{
		std::string Text;
		splinelay::host::Preset Read;
		USplinelayPreset* Asset = nullptr;
	};

	template <typename ActorType> ActorType* Spawn(const FString& Label) const
	{
		ActorType* Actor = World.SpawnActor<ActorType>();
		Actor->SetActorLabel(Label);
		Actor->SetFolderPath(FName(*Splinelay::ToUnreal(Splinelay::GetStem(File))));
		return Actor;
	}

	void SpawnSceneActor(const splinelay::host::Preset& Used)
	{
		using namespace Splinelay;

		ASplinelaySceneActor& Actor = *Spawn<ASplinelaySceneActor>(ToUnreal(GetStem(File) + " scene"));
		Actor.SetIsSpatiallyLoaded(false);
		Actor.Traffic = static_cast<ESplinelayTraffic>(Scene.network.traffic);
		Actor.File = GetProjectPath(File);
		Actor.KeptText = ToUnreal(KeptText);
		if (Scene.ground)
		{
			Actor.Ground = DescribeGround(*Scene.ground, File);
			Result.Messages.Add(Actor.Ground);
		}
		if (Scene.lacks_ground())
		{
			Result.Messages.Add(TEXT("Some points were to be dropped onto the ground, and no Landscape is under them. "
									 "Undo the import, make the Landscape, and import the scene again."));
		}
		for (const host::Warning& Warning : Scene.warnings)
		{
			Result.Messages.Add(ToUnreal(Warning.message));
		}

		TArray<FSplinelayNamedAsset> NoClasses;
		TArray<FString> Missing;
		Assets = MatchAssets(Used, {Actor.NamedMeshes, Actor.NamedMaterials, NoClasses}, Missing);
		for (const FString& Name : Missing)
		{
			Result.Messages.Add(FString::Printf(TEXT("No asset is named %s, which an override or a junction uses. Undo "
													 "the import, add the asset, and import the scene again."),
				*Name));
		}
	}

	void MakeAsset(FStyle& Style, const std::string& Name, const Splinelay::FPresetMaker& MakePreset)
	{
		using namespace Splinelay;

		Style.Asset = MakePreset(ToUnreal(MakePlainName(Name)),
			[this, &Style](USplinelayPreset& Preset)
			{
				Preset.SceneFile = GetProjectPath(File);
				Preset.SceneText = ToUnreal(Style.Text);
				OpenPreset(Style.Read, Preset);
			});
		for (const FString& Warning : Style.Asset->Warnings)
		{
			Result.Messages.Add(Style.Asset->GetName() + TEXT(": ") + Warning);
		}
	}

	AActor* SpawnJunction(const splinelay::host::Junction& From) const
	{
		ASplinelayJunctionActor* Actor = Spawn<ASplinelayJunctionActor>(TEXT("junction"));
		Actor->GetRootComponent()->Modify(true);
		Actor->GetRootComponent()->SetRelativeLocation(Splinelay::ToUnreal(From.near_point));
		Splinelay::Take(From, Actor->Junction, Assets);
		Actor->Rebuild();
		return Actor;
	}

	ASplinelayActor* FindSpline(const std::string& Name) const
	{
		const auto Found = ByName.find(Name);
		return Found != ByName.end() ? Found->second : nullptr;
	}

	void TakeStyle(const splinelay::host::SceneSpline& From, ASplinelayActor& Out) const
	{
		using namespace Splinelay;

		if (From.preset)
		{
			const host::Input& Style = Styles[*From.preset].Read.input;
			Out.Preset = Styles[*From.preset].Asset;
			Out.Prepare();
			TakeIds(Style.lofts, Out.Lofts);
			TakeIds(Style.layers, Out.MeshLayers);
			TakeIds(Style.actor_rows, Out.ActorRows);
			TakeIds(Style.fills, Out.Fills);
			TakeHoles(Style, Out);
		}
		Take(From.input.overrides, Out.Overrides, Assets);
		TakeByName(From.input.zones, Out.Zones, Assets);
		TakeByName(From.input.channels, Out.Channels, Assets);
		Out.FileExtras = PackExtras(From.extras);
	}

	void TakeHoles(const splinelay::host::Input& Style, ASplinelayActor& Out) const
	{
		std::set<std::string> Taken;
		for (const splinelay::host::Fill& Fill : Style.fills)
		{
			for (const std::string& Name : Fill.holes.list)
			{
				if (FindSpline(Name) && Taken.insert(Name).second)
				{
					FSplinelayHole& Hole = Out.Holes.AddDefaulted_GetRef();
					Hole.Target = FindSpline(Name);
					Hole.Name = Splinelay::ToUnreal(Name);
				}
			}
		}
	}

	void TakePlacement(const splinelay::host::Input& From, ASplinelayActor& Out) const
	{
		using namespace Splinelay;

		const bool bClosed = From.settings.closed != 0;
		Take(From.settings, Out, Assets);
		Take(From.settings.blend, Out.Blend, Assets);
		const FTransform Transform = ToUnreal(From.settings.transform);
		const FVector DistanceScale = ToUnreal(From.settings.distance_scale);
		Out.bScaleWithActor = DistanceScale == FVector::OneVector || DistanceScale != Transform.GetScale3D().GetAbs();
		Out.DistanceScale = Out.bScaleWithActor ? DistanceScale : FVector::OneVector;
		TakeEnd(From.start_on, Out.StartOn);
		TakeEnd(From.end_on, Out.EndOn);

		Out.Spline->Modify(true);
		Out.Spline->SetWorldTransform(Transform);
		Out.bSceneTangents = true;
		WritePoints(From.points, bClosed, *Out.Spline, Out.bSceneTangents);
		Out.bLoop = Out.bSyncedLoop = bClosed;
		Out.Spline->SetClosedLoop(bClosed, true);
		Out.Spline->bSplineHasBeenEdited = true;

		Out.NextPointId = 1;
		Out.PointIds.Reset();
		Out.PointIdPositions.Reset();
		for (size_t Index = 0; Index < From.points.size(); ++Index)
		{
			const host::Point& Point = From.points[Index];
			FSplinelayPointSettings Settings;
			Settings.PointId = static_cast<int64>(Point.id);
			Settings.bPinned = Point.pinned != 0;
			Settings.bHasRadius = Point.has_radius != 0;
			Settings.Radius = Point.radius;
			Settings.Roll = Point.roll;
			Settings.bHasArriveTangent = LosesArriveTangent(From.points, Index, bClosed);
			Settings.ArriveTangent = ToUnreal(Point.has_arrive ? Point.arrive : Point.leave);
			if (Settings.bPinned || Settings.bHasRadius || Settings.Roll != 0.0 || Settings.bHasArriveTangent)
			{
				Out.PointSettings.Add(Settings);
			}
			Out.PointIds.Add(Settings.PointId);
			Out.PointIdPositions.Add(ToUnreal(Point.position));
		}
	}

	void TakeEnd(const std::optional<splinelay::host::Attachment>& From, FSplinelayAttachment& Out) const
	{
		if (From)
		{
			Out.Target = FindSpline(From->spline);
			Splinelay::Take(From->at, Out.At, Assets);
			Splinelay::Take(From->offset, Out.Offset, Assets);
		}
	}

	UWorld& World;
	FString File;
	splinelay::host::SceneFile Scene;
	std::vector<FStyle> Styles;
	std::string KeptText;
	/** These are the assets of the overrides and the junctions. */
	Splinelay::FPresetAssets Assets;
	std::vector<ASplinelayActor*> Splines;
	std::map<std::string, ASplinelayActor*> ByName;
};

FSplinelaySceneResult Splinelay::ImportScene(UWorld& World, const FString& File, const FPresetMaker& MakePreset)
{
	FSplinelaySceneImport Import(World, File);
	if (Import.Read())
	{
		Import.Build(MakePreset);
	}
	return Import.Result;
}

#endif
