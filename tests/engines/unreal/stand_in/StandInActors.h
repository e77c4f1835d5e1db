// Worlds, actors, and the components that draw nothing. Where Unreal would warn and ignore a call, this aborts.
#pragma once

#include "StandInObjects.h"

namespace EWorldType
{
enum Type
{
	Game,
	Editor
};
}

namespace EComponentMobility
{
enum Type : int
{
	Static,
	Stationary,
	Movable
};
}

class AActor;
class UChildActorComponent;
class UPrimitiveComponent;
struct FCollisionObjectQueryParams;
struct FCollisionQueryParams;
struct FHitResult;

class ULevel : public UObject
{
};

struct FActorSpawnParameters
{
	ULevel* OverrideLevel = nullptr;
};

class UWorld : public UObject
{
public:
	static UWorld* CreateWorld(EWorldType::Type Type, bool bInformEngineOfWorld)
	{
		UWorld* World = StandIn::Make<UWorld>(L"World");
		World->StandInType = Type;
		World->StandInLevel = StandIn::Make<ULevel>(L"PersistentLevel", World);
		World->StandInPackage = StandIn::Make<UPackage>(L"/Game/Maps/Valley");
		return World;
	}
	void DestroyWorld(bool bInformEngineOfWorld) { bStandInGarbage = true; }
	bool IsGameWorld() const { return StandInType == EWorldType::Game; }
	bool IsPartitionedWorld() const { return bStandInPartitioned; }
	const TArray<UObject*>& GetStreamingLevels() const { return StandInStreamingLevels; }
	template <typename T> T* SpawnActor(UClass* Class = T::StaticClass())
	{
		T* Actor = NewObject<T>(this, Class, NAME_None, RF_Transactional);
		if (bStandInPartitioned)
		{
			Actor->StandInPackage = StandIn::Make<UPackage>(L"/Game/__ExternalActors__" / Actor->GetName());
		}
		StandInSpawned.emplace_back(Actor);
		Actor->RegisterAllComponents();
		Actor->OnConstruction({});
		return Actor;
	}
	template <typename T> T* SpawnActor(const FActorSpawnParameters& Parameters)
	{
		check(Parameters.OverrideLevel == StandInLevel);
		return SpawnActor<T>();
	}
	bool EditorDestroyActor(AActor* Actor, bool bShouldModifyLevel);
	template <typename T> T* GetSubsystem() const
	{
		UObject*& Subsystem = StandInSubsystems[T::StaticClass()];
		Subsystem = Subsystem ? Subsystem : NewObject<T>(GetWorld());
		return CastChecked<T>(Subsystem);
	}
	UWorld* GetWorld() const override { return const_cast<UWorld*>(this); }
	bool LineTraceSingleByObjectType(FHitResult& OutHit, const FVector& Start, const FVector& End,
		const FCollisionObjectQueryParams& Types, const FCollisionQueryParams& Params) const;

	/** All that a trace can hit: z = Height + Slope * x. */
	struct FStandInPlane
	{
		UPrimitiveComponent* Component;
		double Height, Slope;
	};
	std::vector<FStandInPlane> StandInPlanes;
	std::vector<TWeakObjectPtr<AActor>> StandInSpawned;
	TArray<UObject*> StandInStreamingLevels;
	mutable std::map<const UClass*, UObject*> StandInSubsystems;
	ULevel* StandInLevel = nullptr;
	bool bStandInPartitioned = false;
	EWorldType::Type StandInType = EWorldType::Editor;
};

class UActorComponent : public UObject
{
public:
	AActor* GetOwner() const;
	bool IsRegistered() const { return bRegistered; }
	virtual void RegisterComponent()
	{
		check(!bRegistered && IsValid(this));
		bRegistered = true;
		++StandInTouches;
	}
	virtual void UnregisterComponent()
	{
		bRegistered = false;
		++StandInTouches;
	}
	void DestroyComponent(bool bPromoteChildren)
	{
		UnregisterComponent();
		bStandInGarbage = true;
	}

	void InvalidateLightingCache() {}
	void SetCanEverAffectNavigation(bool bRelevant) { bStandInAffectsNavigation = bRelevant; }
	void StandInCopy(const UObject& From) override
	{
		ComponentTags = CastChecked<UActorComponent>(&From)->ComponentTags;
		bStandInAffectsNavigation = CastChecked<UActorComponent>(&From)->bStandInAffectsNavigation;
	}

	TArray<FName> ComponentTags;
	bool bStandInAffectsNavigation = true;

	/** Calls that changed it. */
	int32 StandInTouches = 0;

protected:
	/** A change that the undo buffer did not see first could not be undone. */
	void Touch()
	{
		check(IsValid(this) && (!(StandInFlags & RF_Transactional) || !bRegistered || StandInModifies > 0));
		++StandInTouches;
	}

private:
	bool bRegistered = false;
};

struct FAttachmentTransformRules
{
	static const FAttachmentTransformRules KeepWorldTransform;
};
inline const FAttachmentTransformRules FAttachmentTransformRules::KeepWorldTransform;

class USceneComponent : public UActorComponent
{
public:
	STAND_IN_CLASS(USceneComponent)

	TEnumAsByte<EComponentMobility::Type> Mobility = EComponentMobility::Movable;
#if WITH_EDITORONLY_DATA
	bool bVisualizeComponent = false;
#endif

	void SetMobility(EComponentMobility::Type NewMobility)
	{
		Touch();
		Mobility = NewMobility;
	}
	void SetupAttachment(USceneComponent* InParent, FName Socket)
	{
		check(!IsRegistered());
		Parent = InParent;
	}
	bool AttachToComponent(USceneComponent* InParent, const FAttachmentTransformRules& Rules, FName Socket)
	{
		Parent = InParent;
		return true;
	}
	USceneComponent* GetAttachParent() const { return Parent; }
	TArray<TObjectPtr<USceneComponent>> GetAttachChildren() const;

	FVector GetRelativeLocation() const { return Relative.GetLocation(); }
	const FTransform& GetRelativeTransform() const { return Relative; }
	FTransform GetComponentTransform() const { return Parent ? Relative * Parent->GetComponentTransform() : Relative; }
	void SetRelativeLocation(FVector Location)
	{
		SetRelativeTransform({Relative.GetRotation(), Location, Relative.GetScale3D()});
	}
	void SetRelativeScale3D(FVector Scale)
	{
		SetRelativeTransform({Relative.GetRotation(), Relative.GetLocation(), Scale});
	}
	void SetWorldTransform(const FTransform& Transform)
	{
		check(!Parent);
		SetRelativeTransform(Transform);
	}
	void SetRelativeTransform(const FTransform& Transform)
	{
		TouchDynamicData();
		Relative = Transform;
	}

	void RegisterComponent() override
	{
		check(!Parent || Parent->Mobility <= Mobility);
		UActorComponent::RegisterComponent();
	}
	void StandInCopy(const UObject& From) override
	{
		UActorComponent::StandInCopy(From);
		Mobility = CastChecked<USceneComponent>(&From)->Mobility;
		Relative = CastChecked<USceneComponent>(&From)->Relative;
	}

protected:
	void TouchDynamicData()
	{
		check(!IsRegistered() || !GetWorld()->IsGameWorld() || Mobility == EComponentMobility::Movable);
		Touch();
	}

private:
	USceneComponent* Parent = nullptr;
	FTransform Relative;
};

class AActor : public UObject
{
public:
	STAND_IN_CLASS(AActor)

	UChildActorComponent* GetParentComponent() const { return StandInParent; }
	AActor* GetParentActor() const;
	bool ActorHasTag(FName Tag) const { return Tags.Contains(Tag); }
	FString GetActorNameOrLabel() const { return StandInLabel.IsEmpty() ? GetName() : StandInLabel; }
	bool IsHidden() const { return bStandInHidden; }
	void SetActorHiddenInGame(bool bNewHidden) { bStandInHidden = bNewHidden; }
	ULevel* GetLevel() const { return GetWorld()->StandInLevel; }
	void SetRootComponent(USceneComponent* Root) { RootComponent = Root; }
	USceneComponent* GetRootComponent() const { return RootComponent; }

	template <typename T> void GetComponents(TArray<T*>& Out) const
	{
		Out.Reset();
		for (UActorComponent* Component : StandInOwned)
		{
			if (IsValid(Component) && Cast<T>(Component))
			{
				Out.Add(Cast<T>(Component));
			}
		}
	}
	template <typename T> T* FindComponentByClass() const
	{
		TArray<T*> Found;
		GetComponents(Found);
		return Found.IsEmpty() ? nullptr : Found[0];
	}
	const TArray<UActorComponent*>& GetInstanceComponents() const { return StandInInstances; }
	void AddInstanceComponent(UActorComponent* Component) { StandInInstances.Add(Component); }
	void RemoveInstanceComponent(UActorComponent* Component)
	{
		StandInInstances.RemoveAll([=](const UActorComponent* Other) { return Other == Component; });
	}
	void RegisterAllComponents()
	{
		for (UActorComponent* Component : TArray(StandInOwned))
		{
			if (IsValid(Component) && !Component->IsRegistered())
			{
				Component->RegisterComponent();
			}
		}
		PostRegisterAllComponents();
	}
	void UnregisterAllComponents()
	{
		for (UActorComponent* Component : StandInOwned)
		{
			Component->UnregisterComponent();
		}
	}

	virtual void PostRegisterAllComponents() {}
	virtual void OnConstruction(const FTransform& Transform) {}
	void DispatchBeginPlay() { BeginPlay(); }
#if WITH_EDITOR
	void RerunConstructionScripts() { OnConstruction({}); }
	void SetActorLabel(const FString& Label) { StandInLabel = Label; }
	FName GetFolderPath() const { return StandInFolder; }
	void SetFolderPath(const FName& Folder) { StandInFolder = Folder; }
	void SetIsSpatiallyLoaded(bool bInIsSpatiallyLoaded) {}
	FName GetRuntimeGrid() const { return StandInGrid; }
	void SetRuntimeGrid(FName Grid) { StandInGrid = Grid; }
	void PreEditChange(FProperty* Property) override
	{
		UObject::PreEditChange(Property);
		UnregisterAllComponents();
	}
	/** Unreal registers all the components again. That is left out if no property is named, so that a test can count
	 * the plugin's own calls. */
	void PostEditChangeProperty(FPropertyChangedEvent& Event) override
	{
		if (Event.MemberProperty)
		{
			UnregisterAllComponents();
		}
		RerunConstructionScripts();
		if (Event.MemberProperty)
		{
			RegisterAllComponents();
		}
	}
	virtual void PostEditMove(bool bFinished)
	{
		if (bFinished || bRunConstructionScriptOnDrag)
		{
			RerunConstructionScripts();
		}
	}
#endif

	std::function<void()> StandInRecord() override
	{
		return [this, Properties = UObject::StandInRecord(), Instances = StandInInstances]
		{
			Properties();
			StandInInstances = Instances;
		};
	}

	FString StandInLabel;
	bool bStandInHidden = false;
	FName StandInFolder, StandInGrid;
	TArray<UActorComponent*> StandInOwned;
	TArray<UActorComponent*> StandInInstances;
	UChildActorComponent* StandInParent = nullptr;
	TArray<FName> Tags;

protected:
	virtual void BeginPlay() {}
	template <typename T> T* CreateDefaultSubobject(FName Name) { return NewObject<T>(this, Name); }

	TObjectPtr<USceneComponent> RootComponent;
#if WITH_EDITORONLY_DATA
	bool bRunConstructionScriptOnDrag = false;
#endif
};

inline bool UWorld::EditorDestroyActor(AActor* Actor, bool bShouldModifyLevel)
{
	Actor->Modify(true);
	Actor->UnregisterAllComponents();
	return Actor->bStandInGarbage = true;
}

inline AActor* UActorComponent::GetOwner() const { return Cast<AActor>(StandInOuter); }

inline TArray<TObjectPtr<USceneComponent>> USceneComponent::GetAttachChildren() const
{
	TArray<USceneComponent*> All;
	GetOwner()->GetComponents(All);
	TArray<TObjectPtr<USceneComponent>> Children;
	for (USceneComponent* Component : All)
	{
		if (Component->Parent == this)
		{
			Children.Add(Component);
		}
	}
	return Children;
}

inline void StandIn::OnCreated(UObject& Object)
{
	if (UActorComponent* Component = Cast<UActorComponent>(&Object))
	{
		Component->GetOwner()->StandInOwned.Add(Component);
	}
}

class UChildActorComponent : public USceneComponent
{
public:
	STAND_IN_CLASS(UChildActorComponent)

	void SetChildActorClass(TSubclassOf<AActor> InClass) { Class = InClass.Get(); }
#if ENGINE_MINOR_VERSION >= 4
	void SetChildActorName(FName InName) { Name = InName; }
#endif
	AActor* GetChildActor() const { return Child; }

	void RegisterComponent() override
	{
		USceneComponent::RegisterComponent();
		CreateChildActor(nullptr);
	}
	/** Drops the unique id of a World Partition name, and all that follows it. */
	virtual void CreateChildActor(TFunction<void(AActor*)> CustomizerFunc)
	{
		const std::wstring Text = *Name.ToString();
		Child = NewObject<AActor>(GetWorld(), Class, Text.substr(0, Text.find(L"_UAID_")).c_str());
		Child->StandInParent = this;
		if (const auto Customize = std::move(CustomizerFunc))
		{
			Customize(Child);
		}
		Child->RegisterAllComponents();
		Child->OnConstruction({});
	}
	void UnregisterComponent() override
	{
		USceneComponent::UnregisterComponent();
		if (Child)
		{
			Child->bStandInGarbage = true;
			Child = nullptr;
		}
	}
	void StandInCopy(const UObject& From) override
	{
		USceneComponent::StandInCopy(From);
		Class = CastChecked<UChildActorComponent>(&From)->Class;
	}

private:
	UClass* Class = nullptr;
	FName Name;
	AActor* Child = nullptr;
};

inline AActor* AActor::GetParentActor() const { return StandInParent ? StandInParent->GetOwner() : nullptr; }

namespace ESplineCoordinateSpace
{
enum Type
{
	Local
};
}

namespace ESplinePointType
{
enum Type
{
	Linear,
	Curve,
	Constant,
	CurveClamped,
	CurveCustomTangent
};
}

struct FSplinePoint
{
	float InputKey = 0;
	FVector Position, ArriveTangent, LeaveTangent;
	FRotator Rotation;
	FVector Scale = FVector::OneVector;
	TEnumAsByte<ESplinePointType::Type> Type = ESplinePointType::Curve;
};

class USplineComponent : public USceneComponent
{
public:
	STAND_IN_CLASS(USplineComponent)

	USplineComponent()
	{
		FSplinePoint End;
		End.Position = {100, 0, 0};
		AddPoints({FSplinePoint(), End}, true);
	}

	const FInterpCurveVector& GetSplinePointsPosition() const { return StandInCurves.Position; }
	const FInterpCurveQuat& GetSplinePointsRotation() const { return StandInCurves.Rotation; }
	const FInterpCurveVector& GetSplinePointsScale() const { return StandInCurves.Scale; }
	FVector GetScaleAtSplinePoint(int32 Index) const { return StandInCurves.Scale.Points[Index].OutVal; }
	ESplinePointType::Type GetSplinePointType(int32 Index) const
	{
		return static_cast<ESplinePointType::Type>(
			std::find(Modes, std::end(Modes), StandInCurves.Position.Points[Index].InterpMode) - std::begin(Modes));
	}
	FVector GetDefaultUpVector(ESplineCoordinateSpace::Type Space) const { return StandInCurves.Up; }
	void SetDefaultUpVector(const FVector& Up, ESplineCoordinateSpace::Type Space) { StandInCurves.Up = Up; }
	bool IsClosedLoop() const { return StandInCurves.bClosed; }
	void SetClosedLoop(bool bClosed, bool bUpdateSpline)
	{
		StandInCurves.bClosed = bClosed;
		Update(bUpdateSpline);
	}
	void SetLocationAtSplinePoint(
		int32 Index, const FVector& Location, ESplineCoordinateSpace::Type Space, bool bUpdateSpline)
	{
		StandInCurves.Position.Points[Index].OutVal = Location;
		Update(bUpdateSpline);
	}
	void SetScaleAtSplinePoint(int32 Index, const FVector& Scale, bool bUpdateSpline)
	{
		StandInCurves.Scale.Points[Index].OutVal = Scale;
	}
	void RemoveSplinePoint(int32 Index, bool bUpdateSpline)
	{
		StandInCurves.Position.Points.RemoveAt(Index);
		StandInCurves.Rotation.Points.RemoveAt(Index);
		StandInCurves.Scale.Points.RemoveAt(Index);
		Update(bUpdateSpline);
	}
	void ClearSplinePoints(bool bUpdateSpline)
	{
		StandInCurves = {{}, {}, {}, StandInCurves.Up, StandInCurves.bClosed};
	}
	void AddPoints(const TArray<FSplinePoint>& Points, bool bUpdateSpline)
	{
		for (const FSplinePoint& Point : Points)
		{
			StandInCurves.Position.Points.Add(
				{Point.Position, Point.ArriveTangent, Point.LeaveTangent, Modes[Point.Type]});
			StandInCurves.Rotation.Points.Add({Point.Rotation.Quaternion(), {}, {}, CIM_CurveAuto});
			StandInCurves.Scale.Points.Add({Point.Scale, {}, {}, CIM_CurveAuto});
		}
		Update(bUpdateSpline);
	}
	void StandInCopy(const UObject& From) override
	{
		USceneComponent::StandInCopy(From);
		StandInCurves = CastChecked<USplineComponent>(&From)->StandInCurves;
	}

	bool bSplineHasBeenEdited = false;
	bool bStationaryEndpoints = false;

	struct
	{
		FInterpCurveVector Position;
		FInterpCurveQuat Rotation;
		FInterpCurveVector Scale;
		FVector Up{0, 0, 1};
		bool bClosed = false;
	} StandInCurves;

private:
	static constexpr EInterpCurveMode Modes[] = {
		CIM_Linear, CIM_CurveAuto, CIM_Constant, CIM_CurveAutoClamped, CIM_CurveUser};

	/** Automatic tangents: half the way from the point before to the next, or the whole chord at an open end. */
	void Update(bool bUpdateSpline)
	{
		auto& Points = StandInCurves.Position.Points;
		const int32 Count = Points.Num();
		for (int32 Index = 0; bUpdateSpline && Index < Count; ++Index)
		{
			const int32 Before = IsClosedLoop() ? (Index + Count - 1) % Count : std::max(Index - 1, 0);
			const int32 After = IsClosedLoop() ? (Index + 1) % Count : std::min(Index + 1, Count - 1);
			if (Points[Index].InterpMode != CIM_CurveUser)
			{
				Points[Index].ArriveTangent = Points[Index].LeaveTangent =
					(Points[After].OutVal - Points[Before].OutVal) * (Before == Index || After == Index ? 1 : 0.5);
			}
		}
	}
};
