/* A property's attribute string, such as T@"NSString",C,N,V_name. Each attribute is a one-letter
 * name, or a longer one in quotes, and then its value. */
#pragma once

#include <objc/runtime.h>

/* The result is interned. */
const char *attributes_join(const objc_property_attribute_t *attributes, unsigned count);
