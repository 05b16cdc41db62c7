/* GNU ld script. Makes -lobjc mean this runtime. */
INPUT(-lobjcrt)
