#pragma once

#include "CoreMinimal.h"
#include "SplinelayValues.h"
#include "SplinelayAttachment.generated.h"

class ASplinelayActor;

/** Gives an end the position, direction and bank of another Splinelay actor, and follows that one's edits. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayAttachment
{
	GENERATED_BODY()

	/** The actor that holds the end. None leaves the end free. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Attachment")
	TSoftObjectPtr<ASplinelayActor> Target;

	/** The place on the target. A point's id and a position are the target's own. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Attachment")
	FSplinelayStation At;

	/** Where the end lies in the target's frame there: X is along it, Y is to its right, and Z is up. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Attachment", meta = (Units = "cm"))
	FVector Offset = FVector::ZeroVector;
};
