#include "runtime/class/tree.h"

static struct class_data *first_root;

static struct class_data **first_sibling_link(Class cls)
{
    return cls->superclass ? &class_data(cls->superclass)->first_subclass : &first_root;
}

void tree_attach(Class cls)
{
    struct class_data *data = class_data(cls), **first = first_sibling_link(cls);
    data->previous_sibling = NULL;
    data->next_sibling = *first;
    if (*first)
        (*first)->previous_sibling = data;
    *first = data;
}

void tree_detach(Class cls)
{
    struct class_data *data = class_data(cls), *previous = data->previous_sibling;
    *(previous ? &previous->next_sibling : first_sibling_link(cls)) = data->next_sibling;
    if (data->next_sibling)
        data->next_sibling->previous_sibling = previous;
}

Class tree_first(Class top)
{
    return top || !first_root ? top : first_root->cls;
}

Class tree_next_beside(Class cls, Class top)
{
    for (; cls != top; cls = cls->superclass) {
        struct class_data *sibling = class_data(cls)->next_sibling;
        if (sibling)
            return sibling->cls;
    }
    return Nil;
}

Class tree_next(Class cls, Class top)
{
    struct class_data *subclass = class_data(cls)->first_subclass;
    return subclass ? subclass->cls : tree_next_beside(cls, top);
}
