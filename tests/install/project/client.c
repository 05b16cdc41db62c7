#include <objcd/client.h>
#include <stdio.h>

int main(void)
{
    objcd_client *client = objcd_client_new("absent.sock");
    if (objcd_connect(client, 0))
        puts(objcd_error_code(client));
    objcd_client_free(client);
}
