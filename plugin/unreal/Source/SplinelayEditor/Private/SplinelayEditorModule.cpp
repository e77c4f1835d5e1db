#include "CoreMinimal.h"
#include "Editor.h"
#include "Selection.h"
#include "Engine/StaticMesh.h"
#include "Modules/ModuleManager.h"
#include "SplinelayActor.h"
#include "SplinelayEditorLibrary.h"
#include "SplinelayPreset.h"
#include "ToolMenus.h"

#define LOCTEXT_NAMESPACE "Splinelay"

/** Adds Splinelay's commands to the menu of the selected actors. */
class FSplinelayEditorModule : public IModuleInterface
{
public:
	virtual void StartupModule() override
	{
		UToolMenus::RegisterStartupCallback(
			FSimpleMulticastDelegate::FDelegate::CreateRaw(this, &FSplinelayEditorModule::ExtendMenu));
	}

	virtual void ShutdownModule() override
	{
		UToolMenus::UnRegisterStartupCallback(this);
		UToolMenus::UnregisterOwner(this);
	}

private:
	static TArray<ASplinelayActor*> GetSelection()
	{
		TArray<ASplinelayActor*> Actors;
		GEditor->GetSelectedActors()->GetSelectedObjects<ASplinelayActor>(Actors);
		return Actors;
	}

	/** Makes an asset of each selected actor, and shows them in the Content Browser. */
	static FUIAction ForSelection(UObject* (*MakeAsset)(ASplinelayActor*))
	{
		const auto Execute = [MakeAsset]
		{
			TArray<UObject*> Assets;
			for (ASplinelayActor* Actor : GetSelection())
			{
				if (UObject* Asset = MakeAsset(Actor))
				{
					Assets.Add(Asset);
				}
			}
			GEditor->SyncBrowserToObjects(Assets);
		};
		FUIAction Action(FExecuteAction::CreateLambda(Execute));
		Action.IsActionVisibleDelegate = FIsActionButtonVisible::CreateLambda([] { return !GetSelection().IsEmpty(); });
		return Action;
	}

	void ExtendMenu()
	{
		const FToolMenuOwnerScoped Owner(this);
		FToolMenuSection& Section =
			UToolMenus::Get()->ExtendMenu("LevelEditor.ActorContextMenu")->FindOrAddSection("Splinelay");
		Section.AddMenuEntry("SplinelayMerge", LOCTEXT("Merge", "Merge Splinelay to Static Mesh"),
			LOCTEXT("MergeTip", "Makes a static mesh of each selected Splinelay actor, in the Splinelay folder."),
			FSlateIcon(),
			ForSelection(
				[](ASplinelayActor* Actor) -> UObject* { return USplinelayEditorLibrary::MergeToStaticMesh(Actor); }));
		Section.AddMenuEntry("SplinelayCreatePreset", LOCTEXT("CreatePreset", "Create Splinelay Preset"),
			LOCTEXT("CreatePresetTip", "Makes a preset of each selected Splinelay actor, in the Splinelay folder."),
			FSlateIcon(),
			ForSelection(
				[](ASplinelayActor* Actor) -> UObject* { return USplinelayEditorLibrary::CreatePreset(Actor); }));
	}
};

#undef LOCTEXT_NAMESPACE

IMPLEMENT_MODULE(FSplinelayEditorModule, SplinelayEditor)
