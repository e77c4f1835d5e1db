#pragma once

#include "CoreMinimal.h"

SPLINELAYRUNTIME_API DECLARE_LOG_CATEGORY_EXTERN(LogSplinelay, Log, All);
