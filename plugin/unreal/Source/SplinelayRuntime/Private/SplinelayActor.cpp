#include "SplinelayActor.h"

#include "Components/SplineComponent.h"
#include "Containers/Ticker.h"
#include "Engine/World.h"
#include "SplinelayBaseSamples.h"
#include "SplinelayConvert.h"
#include "SplinelayInput.h"
#include "SplinelayLanding.h"
#include "SplinelayLevel.h"
#include "SplinelayState.h"
#include "SplinelayWarnings.h"
#include "UObject/WeakObjectPtr.h"
#include "splinelay/host/inheritance.h"

#include <algorithm>
#include <utility>

namespace Splinelay
{
static bool UsesSteepZones(const splinelay::host::Input& Input)
{
	const std::vector<std::string> Names = splinelay::host::zone_names(Input);
	return std::find_first_of(Names.begin(), Names.end(), std::begin(splinelay::host::steep_zone_names),
			   std::end(splinelay::host::steep_zone_names)) != Names.end();
}

/** A path that follows only a part of its ground is not the saved one, so it must not shape the part that is there. */
static splinelay::host::Input WithoutUnsoundEarthworks(splinelay::host::Input Input, const FSplinelayState& State)
{
	if (State.bLacksBase && State.Host.level().terrain_grid())
	{
		Input.land.terrain.reset();
	}
	return Input;
}

/** A copy gets another name, and that alone is no edit. */
static uint64 HashWithoutName(splinelay::host::Input& Input)
{
	std::string Name = std::exchange(Input.name, {});
	const uint64 Hash = Input.hash();
	Input.name = MoveTemp(Name);
	return Hash;
}

/** Nothing after an error. */
static std::optional<splinelay::host::Input> Gather(const ASplinelayActor& Actor, FSplinelayState& State)
{
	const FSplinelayLevel& Level = FSplinelayLevel::Get(Actor.GetWorld());
	State.bAwake = true;
	State.bIsGround = Level.IsLandedOn(Actor);
	FSplinelayInput Read = State.ReadInput(Actor, ESplinelayPurpose::Components);
	State.bUsesSteepZones = Actor.Land.bShapeTerrain && UsesSteepZones(Read.Input);
	State.Extent = GetPathBounds(Read.Input.points, Actor.Spline->GetComponentTransform());
	const FString Ground = Level.FindUnreadableGround(Actor);
	State.InputError = Ground.IsEmpty()
		? Read.Error
		: FString::Printf(
			  TEXT("Pieces stay as they were saved. To land on %s in a packaged game, turn on its Allow CPU Access."),
			  *Ground);
	if (!State.InputError.IsEmpty())
	{
		return std::nullopt;
	}
	const bool bUnreadable = !Read.UnreadableMesh.IsEmpty();
	if (bUnreadable != State.Engine.bKeepSavedChunks)
	{
		State.Engine.bKeepSavedChunks = bUnreadable;
		State.Host.recover();
	}
	// The first rebuild of a loaded actor has nothing to change, so its saved chunks are right.
	const bool bFirstAfterLoad = !State.Host.layout() && !Actor.PointIds.IsEmpty();
	State.UnreadableMesh = bFirstAfterLoad ? FString() : Read.UnreadableMesh;
	return MoveTemp(Read.Input);
}

/** Empty unless there are chunks, or pieces or junctions that should be chunks, which could not be baked. */
static FString GetBakingWarning(const ASplinelayActor& Actor, const FSplinelayState& State)
{
	if (State.UnreadableMesh.IsEmpty() || State.bAwaitsNeighbours || Actor.IsBaked())
	{
		return FString();
	}
	TArray<USplinelaySegmentComponent*> Shown;
	Actor.GetComponents(Shown);
	int64 Missing = -Shown.Num();
	for (const SplinelayGroup& Group : State.Host.layout().groups())
	{
		Missing += Group.kind == SPLINELAY_PIECE_KIND_SEGMENT ? Group.piece_count : 0;
	}
	if (Missing <= 0 && !Actor.Land.bIsRoad && !Actor.FindComponentByClass<USplinelayChunkComponent>())
	{
		return FString();
	}
	return FString::Printf(
		TEXT("Baked pieces stay as they were saved. To bake in a packaged game, turn on Allow CPU Access in %s."),
		*State.UnreadableMesh);
}
} // namespace Splinelay

ASplinelayActor::ASplinelayActor()
{
	Spline = CreateDefaultSubobject<USplineComponent>(TEXT("Spline"));
	Spline->Mobility = Mobility;
	RootComponent = Spline;
	HandlesComponent = CreateDefaultSubobject<USplinelayHandlesComponent>(TEXT("Handles"));
#if WITH_EDITORONLY_DATA
	bRunConstructionScriptOnDrag = true;
#endif
}

void ASplinelayActor::OnConstruction(const FTransform& Transform)
{
	Super::OnConstruction(Transform);
	if (bDragging)
	{
		RebuildForDrag();
	}
	else
	{
		Rebuild();
	}
}

void ASplinelayActor::PostRegisterAllComponents()
{
	Super::PostRegisterAllComponents();
	if (!IsTemplate())
	{
		FSplinelayLevel::Get(GetWorld()).Add(*this);
	}
}

void ASplinelayActor::BeginPlay()
{
	// First, so that a Blueprint's Begin Play can query the result.
	if (bRebuildOnBeginPlay)
	{
		Rebuild();
	}
	Super::BeginPlay();
}

void ASplinelayActor::BeginDestroy()
{
	// The destructor may run on a thread of the garbage collector's, and the state shares its level with other actors.
	State.Reset();
	Super::BeginDestroy();
}

bool ASplinelayActor::CanRebuild() const
{
	return !IsTemplate() && !(State && State->bApplying);
}

bool ASplinelayActor::Rebuild()
{
	return CanRebuild() && FSplinelayLevel::Get(GetWorld()).Rebuild(*this);
}

bool ASplinelayActor::Build()
{
	FSplinelayState& Ready = Prepare();
	std::optional<splinelay::host::Input> Input = Splinelay::Gather(*this, Ready);
	if (Input && AdmitInput(Splinelay::HashWithoutName(*Input)))
	{
		const TGuardValue<bool> Applying(Ready.bApplying, true);
		// An undo, a paste or the user may have changed the components, and Unreal does not always say so.
		Ready.Host.recover();
		Ready.Host.rebuild(Splinelay::WithoutUnsoundEarthworks(MoveTemp(*Input), Ready));
		SavePointIds();
	}
	const bool bSucceeded = Ready.InputError.IsEmpty() && Ready.Host.status().ok();
	Report();
	return bSucceeded;
}

void ASplinelayActor::RebuildAsync()
{
	if (CanRebuild())
	{
		Request();
	}
}

void ASplinelayActor::Request()
{
	FSplinelayState& Ready = Prepare();
	std::optional<splinelay::host::Input> Input = Splinelay::Gather(*this, Ready);
	if (!Input || !AdmitInput(Splinelay::HashWithoutName(*Input)))
	{
		Report();
		return;
	}
	Ready.Host.request(Splinelay::WithoutUnsoundEarthworks(MoveTemp(*Input), Ready));
	SavePointIds();
	if (!Ready.bPolling)
	{
		Ready.bPolling = true;
		// The core ticker also runs in the editor, and while the game is paused.
		const auto OnTick = [Weak = TWeakObjectPtr<ASplinelayActor>(this)](float)
		{
			ASplinelayActor* Actor = Weak.Get(/*bEvenIfPendingKill=*/true);
			return Actor && Actor->State && Actor->Poll();
		};
		FTSTicker::GetCoreTicker().AddTicker(FTickerDelegate::CreateLambda(OnTick), 0.0f);
	}
}

void ASplinelayActor::RefreshAll()
{
	if (!CanRebuild())
	{
		return;
	}
	// No setting has changed, so nothing else tells the editor to save the result.
	Modify(true);
	FSplinelayState& Ready = Prepare();
	Ready.NoteChange();
	Ready.Assets.DropMeshes();
	Ready.Host.refresh();
	Rebuild();
}

FSplinelayState& ASplinelayActor::GetState()
{
	if (!State)
	{
		State = MakePimpl<FSplinelayState>(*Spline);
		State->Engine.SavedBase = &SavedBase;
		State->Assets.SavedFeet = &SavedFeet;
		State->bAwaitsNeighbours = !SavedNeighbours.IsEmpty();
		State->Host.restore_ground(Splinelay::ToLibrary(SavedGround));
	}
	return *State;
}

FSplinelayState& ASplinelayActor::Prepare()
{
	GetState();
	SyncSplineComponent();
	State->Engine.bIsBaked = IsBaked();
	State->InputWarnings.Reset();
	if (Preset && bFollowPreset)
	{
		FollowPreset();
	}
	GiveIds();
	FSplinelayLevel& Level = FSplinelayLevel::Get(GetWorld());
	Level.Add(*this);
	State->Host.set_level(Level.GetHost());
	NameTargets();
	RestorePointIds();
	return *State;
}

void ASplinelayActor::SyncSplineComponent()
{
	if (bLoop != bSyncedLoop)
	{
		Spline->Modify(false);
		Spline->SetClosedLoop(bLoop, true);
		// Or the editor would put the Blueprint's spline back.
		Spline->bSplineHasBeenEdited = true;
	}
	if (Mobility != SyncedMobility)
	{
		Spline->Modify(false);
		Spline->SetMobility(Mobility);
	}
	if (Spline->Mobility != SyncedMobility)
	{
		State->Host.recover();
	}
	bLoop = bSyncedLoop = Spline->IsClosedLoop();
	Mobility = SyncedMobility = Spline->Mobility;
}

bool ASplinelayActor::AdmitInput(uint64 InputHash)
{
	FSplinelayLevel& Level = FSplinelayLevel::Get(GetWorld());
	const FSplinelayTerrainLink& Terrain = Level.GetTerrain();
	const bool bEdited = static_cast<int64>(InputHash) != SavedInputHash;
	State->bLacksBase =
		!SavedBase.Samples.IsEmpty() && !(Terrain.GetLent() && Splinelay::Covers(*Terrain.GetLent(), SavedBase));
	if (State->bLacksBase && Terrain.IsOpen() && bEdited)
	{
		State->InputError = TEXT("The edit is held back until the Landscape under the actor is there.");
		return false;
	}
	// An undo restores the saved hash along with the settings, so only the last input shows it.
	const bool bUndone = State->InputHash != 0 && State->InputHash != static_cast<int64>(InputHash);
	State->InputHash = static_cast<int64>(InputHash);
	State->SupportCount = Level.CountSupports(*this);
	State->Neighbours = Level.ListNeighbours(*this);
	if (bEdited || bUndone)
	{
		State->NoteChange();
		Level.NoteEdit();
	}
	State->bAwaitsNeighbours = State->bAsSaved && (State->bAwaitsNeighbours || !Level.HasSavedNeighbours(*this));
	// The layout is still made, for queries and for the other actors.
	const bool bLacksSupports = State->bAsLoaded && State->SupportCount < SavedSupportCount;
	// A game never has the base. There an actor still follows its neighbours, unless that would cost it its walls.
	const bool bNeedsBase = State->bAsLoaded || Terrain.IsOpen() || State->bUsesSteepZones;
	const bool bKeep = bLacksSupports || State->bAwaitsNeighbours || (State->bLacksBase && !bEdited && bNeedsBase);
	if (bKeep != State->Engine.bKeepSavedComponents)
	{
		State->Engine.bKeepSavedComponents = bKeep;
		State->Host.recover();
	}
	return true;
}

void ASplinelayActor::SaveSurroundings()
{
	SavedInputHash = State->InputHash;
	SavedSupportCount = State->SupportCount;
	SavedNeighbours = State->Neighbours;
	State->bAsSaved = true;
	// A game saves no level, and a drag's next result will replace this one.
	if (!GetWorld() || GetWorld()->IsGameWorld() || State->Host.is_busy())
	{
		return;
	}
	FString Ground = Splinelay::ToUnreal(State->Host.saved_ground());
	FSplinelaySavedFeet Feet = State->Assets.ListFeet();
	if (Ground != SavedGround || Feet.Meshes != SavedFeet.Meshes || Feet.Corners != SavedFeet.Corners)
	{
		Modify(State->Engine.bDirtiesLevel);
		SavedGround = MoveTemp(Ground);
		SavedFeet = MoveTemp(Feet);
	}
	SaveBase();
	FSplinelayLevel::Get(GetWorld()).MarkBakedJunctions(*this);
}

void ASplinelayActor::SaveBase()
{
	const ISplinelayTerrain* Terrain = FSplinelayLevel::Get(GetWorld()).GetTerrain().GetLent();
	if (!Terrain)
	{
		return;
	}
	FSplinelaySavedBase Base;
	if (Splinelay::ReadsBaseGround(*this) || Splinelay::LandsOnTerrain(*this))
	{
		Base = Splinelay::SampleBase(*Terrain, State->Host.layout(), Spline->GetComponentTransform());
	}
	// The grid alone may differ, when other parts of the terrain are loaded. That is no reason to save the actor.
	if (Base.Heights != SavedBase.Heights)
	{
		Modify(State->Engine.bDirtiesLevel);
	}
	SavedBase = MoveTemp(Base);
}

bool ASplinelayActor::Poll()
{
	// A deleted actor stops polling, and starts again if an undo brings it back.
	if (IsValid(this) && FSplinelayLevel::Get(GetWorld()).Poll(*this))
	{
		Report();
	}
	State->bPolling = IsValid(this) && State->Host.is_busy();
	return State->bPolling;
}

void ASplinelayActor::Report()
{
	if (State->InputError.IsEmpty() && State->Host.status().ok() && !State->Engine.bKeepSavedComponents)
	{
		SaveSurroundings();
	}
	ListWarnings();

	// A listener that rebuilds would never end.
	if (!State->bReporting)
	{
		const TGuardValue<bool> Reporting(State->bReporting, true);
		OnRebuilt.Broadcast();
	}
}

void ASplinelayActor::ListWarnings()
{
	const FSplinelayTerrainLink& Terrain = FSplinelayLevel::Get(GetWorld()).GetTerrain();
	const bool bInPlay = GetWorld() && GetWorld()->IsGameWorld();
	TArray<FString> Current = State->InputWarnings;
	// In play, ground that streams out is no mistake.
	if ((State->Host.lacks_ground() && !bInPlay) || (State->bLacksBase && Terrain.IsOpen()))
	{
		Current.Add(TEXT("Some of its ground is missing, so the pieces keep their height. "
						 "Load it and press Refresh Ground, or if it is gone for good, Forget Ground."));
	}
	for (const FString& Text : {State->InputError, Splinelay::GetBakingWarning(*this, *State),
			 Splinelay::ToUnreal(State->Host.status().message)})
	{
		if (!Text.IsEmpty())
		{
			Current.Add(Text);
		}
	}
	if (!bInPlay && IsBakeOutOfDate())
	{
		Current.Add(TEXT("The baked actors do not show its last changes. Bake it again, or unbake it to edit."));
	}
	if (Land.bShapeTerrain)
	{
		Current.Append(Terrain.GetWarnings());
	}
	// The library's warnings are about a layout that is not shown, if the components stay for want of the base or of
	// a neighbour.
	const bool bShown = !(State->bLacksBase && State->Engine.bKeepSavedComponents) && !State->bAwaitsNeighbours;
	for (const splinelay::host::Warning& Warning : State->Host.warnings())
	{
		// The baking warning above says this in Unreal's terms, and knows when saved chunks show those pieces.
		if (Warning.code == "no_triangles")
		{
			continue;
		}
		if (bShown && Warning.code == "unknown_hole")
		{
			Current.Add(
				FString::Printf(TEXT("%s. In the actor's Holes, choose a Target that is loaded and has Loop ticked."),
					*Splinelay::ToUnreal(Warning.message)));
		}
		else if (bShown && Warning.code != "no_heightmap")
		{
			Current.Add(Splinelay::ToUnreal(Warning.message));
		}
		// An open terrain has said why it is not lent.
		else if (bShown && !Terrain.IsOpen())
		{
			Current.Add(TEXT("Land: a Landscape is shaped only in the editor, by the module SplinelayLandscape."));
		}
	}
	Splinelay::ReplaceWarnings(*this, Warnings, MoveTemp(Current));
}
