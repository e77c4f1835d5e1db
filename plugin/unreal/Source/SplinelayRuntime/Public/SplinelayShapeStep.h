#pragma once

#include "CoreMinimal.h"
#include "SplinelayShapeStep.generated.h"

/** In the order of the library's kinds, so it may only grow at its end. */
UENUM(BlueprintType)
enum class ESplinelayShapeStepKind : uint8
{
	Line,
	Ellipse,
	Rectangle,
	Polygon,
	Spiral,
	Lemniscate,
	VerticalLoop,
	LoopTrack,
	RollerCoaster,
	Road,
	/** This and the rest edit the points, where those above replace them. */
	Distribute,
	Tilt,
	Ground,
	InsertLoops,
	Round,
	Bank,
	Simplify,
};

/** One parameter of a step. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayShapeStepParameter
{
	GENERATED_BODY()

	/** As in a scene file. */
	UPROPERTY(VisibleAnywhere, BlueprintReadWrite, Category = "Parameter")
	FString Name;

	/** What it means. */
	UPROPERTY(VisibleAnywhere, BlueprintReadOnly, Category = "Parameter")
	FString Description;

	/** Lengths are centimetres, angles are degrees, and a switch is 0 or 1. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Parameter")
	TArray<double> Values;
};

/** One step of the shape stack. */
USTRUCT(BlueprintType)
struct SPLINELAYRUNTIME_API FSplinelayShapeStep
{
	GENERATED_BODY()

	/** A generator replaces all the points, and a modifier edits them. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Step")
	ESplinelayShapeStepKind Kind = ESplinelayShapeStepKind::Ellipse;

	/** Off, the step does nothing. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Step")
	bool bEnabled = true;

	/** In the editor, choosing a kind lists its parameters. One that is left out has its default. */
	UPROPERTY(EditAnywhere, BlueprintReadWrite, Category = "Step", meta = (TitleProperty = "Name"))
	TArray<FSplinelayShapeStepParameter> Parameters;

	/** The kind whose parameters were last listed, or none. */
	UPROPERTY()
	int32 ListedKind = INDEX_NONE;
};
