/* The floor for a send: the same function body, called in a shared library. */
long bare_call(void *receiver, void *selector)
{
    (void)receiver;
    (void)selector;
    return 1;
}
