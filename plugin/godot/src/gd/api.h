// The functions of Godot's C interface that the add-on calls. Only the files in this folder use them.
#pragma once

#include <gdextension_interface.h>

#include <string>

namespace gd {

// clang-format off
#define SPLINELAY_GODOT_FUNCTIONS(X) \
    X(ArrayOperatorIndexConst, array_operator_index_const) \
    X(ArraySetTyped, array_set_typed) \
    X(ClassdbConstructObject2, classdb_construct_object2) \
    X(ClassdbGetMethodBind, classdb_get_method_bind) \
    X(ClassdbRegisterExtensionClass5, classdb_register_extension_class5) \
    X(ClassdbRegisterExtensionClassIntegerConstant, classdb_register_extension_class_integer_constant) \
    X(ClassdbRegisterExtensionClassMethod, classdb_register_extension_class_method) \
    X(ClassdbRegisterExtensionClassProperty, classdb_register_extension_class_property) \
    X(ClassdbRegisterExtensionClassPropertyGroup, classdb_register_extension_class_property_group) \
    X(ClassdbRegisterExtensionClassSignal, classdb_register_extension_class_signal) \
    X(ClassdbUnregisterExtensionClass, classdb_unregister_extension_class) \
    X(GetLibraryPath, get_library_path) \
    X(GetVariantFromTypeConstructor, get_variant_from_type_constructor) \
    X(GetVariantGetInternalPtrFunc, variant_get_ptr_internal_getter) \
    X(GetVariantToTypeConstructor, get_variant_to_type_constructor) \
    X(GlobalGetSingleton, global_get_singleton) \
    X(ObjectDestroy, object_destroy) \
    X(ObjectGetInstanceBinding, object_get_instance_binding) \
    X(ObjectGetInstanceFromId, object_get_instance_from_id) \
    X(ObjectMethodBindCall, object_method_bind_call) \
    X(ObjectSetInstance, object_set_instance) \
    X(ObjectSetInstanceBinding, object_set_instance_binding) \
    X(PackedByteArrayOperatorIndex, packed_byte_array_operator_index) \
    X(PackedByteArrayOperatorIndexConst, packed_byte_array_operator_index_const) \
    X(PackedColorArrayOperatorIndex, packed_color_array_operator_index) \
    X(PackedColorArrayOperatorIndexConst, packed_color_array_operator_index_const) \
    X(PackedFloat32ArrayOperatorIndex, packed_float32_array_operator_index) \
    X(PackedFloat32ArrayOperatorIndexConst, packed_float32_array_operator_index_const) \
    X(PackedFloat64ArrayOperatorIndex, packed_float64_array_operator_index) \
    X(PackedFloat64ArrayOperatorIndexConst, packed_float64_array_operator_index_const) \
    X(PackedInt32ArrayOperatorIndex, packed_int32_array_operator_index) \
    X(PackedInt32ArrayOperatorIndexConst, packed_int32_array_operator_index_const) \
    X(PackedInt64ArrayOperatorIndex, packed_int64_array_operator_index) \
    X(PackedInt64ArrayOperatorIndexConst, packed_int64_array_operator_index_const) \
    X(PackedVector2ArrayOperatorIndex, packed_vector2_array_operator_index) \
    X(PackedVector2ArrayOperatorIndexConst, packed_vector2_array_operator_index_const) \
    X(PackedVector3ArrayOperatorIndex, packed_vector3_array_operator_index) \
    X(PackedVector3ArrayOperatorIndexConst, packed_vector3_array_operator_index_const) \
    X(PrintError, print_error) \
    X(PrintWarning, print_warning) \
    X(RefSetObject, ref_set_object) \
    X(StringNameNewWithUtf8CharsAndLen, string_name_new_with_utf8_chars_and_len) \
    X(StringNewWithUtf8CharsAndLen2, string_new_with_utf8_chars_and_len2) \
    X(StringToUtf8Chars, string_to_utf8_chars) \
    X(VariantBooleanize, variant_booleanize) \
    X(VariantCall, variant_call) \
    X(VariantCanConvertStrict, variant_can_convert_strict) \
    X(VariantConstruct, variant_construct) \
    X(VariantDestroy, variant_destroy) \
    X(VariantEvaluate, variant_evaluate) \
    X(VariantGet, variant_get) \
    X(VariantGetObjectInstanceId, variant_get_object_instance_id) \
    X(VariantGetPtrDestructor, variant_get_ptr_destructor) \
    X(VariantGetType, variant_get_type) \
    X(VariantHashCompare, variant_hash_compare) \
    X(VariantNewCopy, variant_new_copy) \
    X(VariantSet, variant_set) \
    X(VariantStringify, variant_stringify)
// clang-format on

struct Api {
    GDExtensionClassLibraryPtr library = nullptr;
#define SPLINELAY_DECLARE(Type, name) GDExtensionInterface##Type name = nullptr;
    SPLINELAY_GODOT_FUNCTIONS(SPLINELAY_DECLARE)
#undef SPLINELAY_DECLARE
    /// For the functions that only the editor has.
    GDExtensionInterfaceGetProcAddress get_proc_address = nullptr;
};

extern Api api;

/// Fills `api`. False if this Godot lacks one of the functions.
bool load_api(GDExtensionInterfaceGetProcAddress get_proc_address, GDExtensionClassLibraryPtr library);

void print_error(const std::string &message);
void print_warning(const std::string &message);

} // namespace gd
