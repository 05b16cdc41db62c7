"""libobjcrt exports all of Apple's API, and nothing that its public headers do not declare.

usage: exports.py LIBRARY HEADER-FOLDER CPU
"""
import pathlib
import re
import subprocess
import sys
import unittest

FUNCTIONS = """
sel_getName sel_registerName object_getClassName object_getIndexedIvars sel_isMapped sel_getUid
object_copy object_dispose object_getClass object_setClass object_isClass object_getIvar
object_setIvar object_setIvarWithStrongDefault object_setInstanceVariable
object_setInstanceVariableWithStrongDefault object_getInstanceVariable objc_getClass
objc_getMetaClass objc_lookUpClass objc_getRequiredClass objc_getClassList objc_copyClassList
objc_enumerateClasses class_getName class_isMetaClass class_getSuperclass class_getVersion
class_setVersion class_getInstanceSize class_getInstanceVariable class_getClassVariable
class_copyIvarList class_getInstanceMethod class_getClassMethod class_getMethodImplementation
class_respondsToSelector class_copyMethodList class_conformsToProtocol class_copyProtocolList
class_getProperty class_copyPropertyList class_getIvarLayout class_getWeakIvarLayout
class_addMethod class_replaceMethod class_addIvar class_addProtocol class_addProperty
class_replaceProperty class_setIvarLayout class_setWeakIvarLayout class_createInstance
objc_constructInstance objc_destructInstance objc_allocateClassPair objc_registerClassPair
objc_duplicateClass objc_disposeClassPair method_getName method_getImplementation
method_getTypeEncoding method_getNumberOfArguments method_copyReturnType method_copyArgumentType
method_getReturnType method_getArgumentType method_getDescription method_setImplementation
method_exchangeImplementations ivar_getName ivar_getTypeEncoding ivar_getOffset property_getName
property_getAttributes property_copyAttributeList property_copyAttributeValue objc_getProtocol
objc_copyProtocolList protocol_conformsToProtocol protocol_isEqual protocol_getName
protocol_getMethodDescription protocol_copyMethodDescriptionList protocol_getProperty
protocol_copyPropertyList protocol_copyPropertyList2 protocol_copyProtocolList
objc_allocateProtocol objc_registerProtocol protocol_addMethodDescription protocol_addProtocol
protocol_addProperty objc_copyImageNames class_getImageName objc_copyClassNamesForImage
sel_isEqual objc_enumerationMutation objc_setEnumerationMutationHandler objc_setForwardHandler
imp_implementationWithBlock imp_getBlock imp_removeBlock objc_loadWeak objc_storeWeak
objc_setAssociatedObject objc_getAssociatedObject objc_removeAssociatedObjects
objc_setHook_getImageName objc_setHook_getClass objc_addLoadImageFunc objc_msgSend
objc_msgSendSuper method_invoke _objc_msgForward objc_sync_enter objc_sync_exit
objc_exception_throw objc_exception_rethrow objc_begin_catch objc_end_catch objc_terminate
objc_setExceptionPreprocessor objc_setExceptionMatcher objc_setUncaughtExceptionHandler
objc_retain objc_release objc_autorelease objc_retainAutorelease objc_retainBlock objc_storeStrong
objc_autoreleaseReturnValue objc_retainAutoreleaseReturnValue objc_retainAutoreleasedReturnValue
objc_unsafeClaimAutoreleasedReturnValue objc_initWeak objc_destroyWeak objc_copyWeak objc_moveWeak
objc_loadWeakRetained objc_autoreleasePoolPush objc_autoreleasePoolPop objc_alloc
objc_allocWithZone objc_alloc_init objc_msgSendSuper2 objc_getProperty objc_setProperty
objc_setProperty_atomic objc_setProperty_nonatomic objc_setProperty_atomic_copy
objc_setProperty_nonatomic_copy objc_copyStruct objc_copyCppObjectAtomic __objc_personality_v0
_Block_copy _Block_release _Block_object_assign _Block_object_dispose _objc_rootRetain
_objc_rootRelease _objc_rootAutorelease _objc_rootRetainCount _objc_rootTryRetain
objc_initializeClassPair _Block_has_signature _Block_signature _objc_rootAlloc
_objc_rootAllocWithZone _objc_rootInit _objc_rootDealloc _objc_rootIsDeallocating
_objc_flush_caches class_setSuperclass class_createInstanceFromZone sel_lookUpByName
objc_sync_try_enter objc_initWeakOrNil objc_storeWeakOrNil _protocol_getMethodTypeEncoding
_objc_setBadAllocHandler objc_opt_new objc_opt_self objc_opt_class objc_opt_isKindOfClass
objc_opt_respondsToSelector objc_msgSend_fixup objc_msgSendSuper2_fixup
""".split()

X86_64_FUNCTIONS = """
class_getMethodImplementation_stret objc_msgSend_stret objc_msgSendSuper_stret objc_msgSend_fpret
objc_msgSend_fp2ret method_invoke_stret _objc_msgForward_stret objc_msgSendSuper2_stret
objc_msgSend_stret_fixup objc_msgSend_fpret_fixup objc_msgSend_fp2ret_fixup
objc_msgSendSuper2_stret_fixup
""".split()

# What compiled code and the debugger's script refer to without any declaration.
UNDECLARED = """
OBJC_CLASS_$_NSObject OBJC_METACLASS_$_NSObject OBJC_IVAR_$_NSObject.isa OBJC_CLASS_$_Protocol
OBJC_METACLASS_$_Protocol OBJC_EHTYPE_id objc_ehtype_vtable _objc_empty_cache
__CFConstantStringClassReference objcrt_register_image objcrt_debugger_layout
OBJC_CLASS_$_NSBlock OBJC_METACLASS_$_NSBlock
""".split()

LIBRARY, HEADERS, CPU = sys.argv[1:]


def exported():
    listing = subprocess.check_output(["readelf", "--dyn-syms", "--wide", LIBRARY], text=True)
    rows = [line.split() for line in listing.splitlines()]
    return {row[7] for row in rows
            if len(row) == 8 and row[4] in ("GLOBAL", "WEAK") and row[6] != "UND"}


class Exports(unittest.TestCase):
    def test_every_function_of_the_api_is_exported(self):
        wanted = FUNCTIONS + (X86_64_FUNCTIONS if CPU == "x86_64" else [])
        self.assertEqual(set(wanted) - exported(), set())

    def test_nothing_else_is_exported_unless_a_public_header_declares_it(self):
        headers = " ".join(path.read_text() for path in pathlib.Path(HEADERS).rglob("*.h"))
        declarations = re.sub(r"/\*.*?\*/", "", headers, flags=re.DOTALL)
        public = re.findall(r"(\w+)[(\[]", declarations) + FUNCTIONS + X86_64_FUNCTIONS
        added_by_tools = re.compile(r"_*(odr_)?asan|__(start|stop)_|_e(nd|data)$|__bss_start$")
        unexpected = exported() - set(public + UNDECLARED)
        self.assertEqual({name for name in unexpected if not added_by_tools.match(name)}, set())


if __name__ == "__main__":
    unittest.main(argv=sys.argv[:1])
