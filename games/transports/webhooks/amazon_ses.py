"""Anymail's views for Amazon SES. They are in a module of their own because they load boto3."""

from typing import Any

from anymail.webhooks import amazon_ses
from django.conf import settings

from games.transports.webhooks.faults import our_work

_clients: dict[str, Any] = {}


class _SesView(amazon_ses.AmazonSESBaseWebhookView):
    def auto_confirm_sns_subscription(self, sns_message: Any) -> None:
        with our_work():
            super().auto_confirm_sns_subscription(sns_message)

    def get_boto_client(self, service_name: str, **options: object) -> Any:
        """Anymail would make a boto3 session for every mail, at some 15 MB each."""
        key = repr((service_name, options, settings.ANYMAIL))
        if key not in _clients:
            _clients[key] = super().get_boto_client(service_name, **options)
        return _clients[key]


class SesInboundView(_SesView, amazon_ses.AmazonSESInboundWebhookView):
    pass


class SesTrackingView(_SesView, amazon_ses.AmazonSESTrackingWebhookView):
    pass
