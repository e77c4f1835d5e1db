// Splinelay's default axes and units are Unreal's, so values are only copied.
#pragma once

#include "CoreMinimal.h"
#include "splinelay.h"

#include <string>
#include <vector>

namespace Splinelay
{
inline SplinelayVec3 ToLibrary(const FVector& Vector)
{
	return {Vector.X, Vector.Y, Vector.Z};
}

inline SplinelayRotation ToLibrary(const FRotator& Rotator)
{
	return {Rotator.Roll, Rotator.Pitch, Rotator.Yaw};
}

inline SplinelayTransform ToLibrary(const FTransform& Transform)
{
	const FQuat Quat = Transform.GetRotation();
	return {ToLibrary(Transform.GetLocation()), {Quat.X, Quat.Y, Quat.Z, Quat.W}, ToLibrary(Transform.GetScale3D())};
}

inline std::string ToLibrary(const FString& Text)
{
	return std::string(TCHAR_TO_UTF8(*Text));
}

inline FVector ToUnreal(const SplinelayVec3& Vector)
{
	return FVector(Vector.x, Vector.y, Vector.z);
}

inline FTransform ToUnreal(const SplinelayTransform& Transform)
{
	// The library's instances are floats, and Unreal expects a unit quaternion in doubles.
	const SplinelayQuat& Quat = Transform.rotation;
	return FTransform(
		FQuat(Quat.x, Quat.y, Quat.z, Quat.w).GetNormalized(), ToUnreal(Transform.position), ToUnreal(Transform.scale));
}

inline FString ToUnreal(const std::string& Text)
{
	return FString(UTF8_TO_TCHAR(Text.c_str()));
}

template <typename ItemType> TArray<ItemType> ToUnreal(const std::vector<ItemType>& Items)
{
	TArray<ItemType> Array;
	Array.Append(Items.data(), static_cast<int32>(Items.size()));
	return Array;
}
} // namespace Splinelay
