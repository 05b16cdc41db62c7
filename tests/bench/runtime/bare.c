/* The floor for a send: the same function body, called in a shared library. */
long bare_call(void *receiver, void *selector)
{
    (void)receiver;
    (void)selector;
    return 1;
}

/* The floor for any messenger, which must at least jump to a method that it is not linked to. */
long bare_jump(void *receiver, long (*method)(void *, void *))
{
    return method(receiver, (void *)method);
}
