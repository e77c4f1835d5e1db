#pragma once

#include "Level.h"

/** The scene file's text for what FLevel::AddStreet() adds. */
extern const std::string StreetScene;

/**
 * Expects the actor's components to show what `splinelay layout` reports. The scene takes the actor's points, and
 * then Settings, which continue its [[splines]] table. Curve layers must use the mesh "slab" as it is.
 */
void ExpectLayout(const FLevel& Level, const std::string& Settings);
