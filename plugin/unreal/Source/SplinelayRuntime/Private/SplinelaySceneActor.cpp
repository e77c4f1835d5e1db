#include "SplinelaySceneActor.h"

#include "Components/SceneComponent.h"
#include "Engine/World.h"
#include "SplinelayProjectSettings.h"
#include "SplinelayRoadSubsystem.h"

ASplinelaySceneActor::ASplinelaySceneActor()
{
	RootComponent = CreateDefaultSubobject<USceneComponent>(TEXT("Root"));
}

void ASplinelaySceneActor::PostRegisterAllComponents()
{
	Super::PostRegisterAllComponents();
	if (USplinelayRoadSubsystem* Roads = GetWorld() ? GetWorld()->GetSubsystem<USplinelayRoadSubsystem>() : nullptr)
	{
		Roads->Scenes.RemoveAll([this](const auto& Scene) { return !Scene.IsValid() || Scene.Get() == this; });
		Roads->Scenes.Add(this);
	}
}

bool ASplinelaySceneActor::IsEditorOnly() const
{
	// A game needs only its side, and a baked level should not need the plugin.
	return Super::IsEditorOnly() || (!IsTemplate() && Traffic == GetDefault<USplinelayProjectSettings>()->Traffic);
}
