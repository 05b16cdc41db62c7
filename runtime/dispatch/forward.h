/* What becomes of a message that no method answers, unless a forward handler is installed. */
#pragma once

#include <objc/objc.h>

/* Called by the messengers, which send the message again to the result. */
id forward_find_target(id receiver, SEL selector);

__attribute__((noreturn)) void forward_report_unrecognized(id receiver, SEL selector);
