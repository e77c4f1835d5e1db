#pragma once

#include "CoreMinimal.h"
#include "SplinelayRoadGraph.h"
#include "Subsystems/WorldSubsystem.h"
#include "UObject/WeakObjectPtr.h"
#include "SplinelayRoadSubsystem.generated.h"

class ASplinelaySceneActor;

DECLARE_DYNAMIC_MULTICAST_DELEGATE(FSplinelayRoadsChangedSignature);

/** Gives the junctions, lanes and blocks of a world's loaded roads, as those were last rebuilt. */
UCLASS()
class SPLINELAYRUNTIME_API USplinelayRoadSubsystem : public UWorldSubsystem
{
	GENERATED_BODY()

public:
	/** Called at most once a frame, when the junctions or lanes may have changed and no rebuild is under way. */
	UPROPERTY(BlueprintAssignable, Category = "Splinelay")
	FSplinelayRoadsChangedSignature OnRoadsChanged;

	/** Copies all the junctions. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	TArray<FSplinelayJunctionInfo> GetJunctions();

	/** Copies all the lanes, so keep the result until On Roads Changed. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	TArray<FSplinelayLane> GetLanes();

	/** Works out the blocks that the roads enclose. It looks at every road, so keep the result until On Roads Changed.
	 */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	TArray<FSplinelayBlock> GetBlocks();

	/** Gives the junction with an id, and false if there is none. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	bool FindJunction(int64 Id, FSplinelayJunctionInfo& Junction);

	/** Gives the lane with an id, such as one of another's Next, and false if there is none. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	bool FindLane(int64 Id, FSplinelayLane& Lane);

	/** The side of the road that the lanes keep to. Until Set Traffic is called, it is an imported scene's or else the
	 * project's. */
	UFUNCTION(BlueprintPure, Category = "Splinelay")
	ESplinelayTraffic GetTraffic() const;

	/** Chooses the side for this world. It is not saved, and changes no component. */
	UFUNCTION(BlueprintCallable, Category = "Splinelay")
	void SetTraffic(ESplinelayTraffic Side);

private:
	friend class ASplinelaySceneActor;

	TArray<TWeakObjectPtr<const ASplinelaySceneActor>> Scenes;
	bool bHasOwnTraffic = false;
	ESplinelayTraffic OwnTraffic = ESplinelayTraffic::Right;
};
