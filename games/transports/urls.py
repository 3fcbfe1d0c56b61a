from django.urls import re_path

from games.transports.webhooks import views

urlpatterns = [
    # Mailgun posts raw mail to an address that ends in "mime".
    re_path(r"^(?P<provider>\w+)/inbound(?:_mime)?/?$", views.inbound),
    re_path(r"^(?P<provider>\w+)/tracking/?$", views.tracking),
]
